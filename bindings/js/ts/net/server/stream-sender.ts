import { type StreamPiece, WINDOW } from "../packets/changes.js";

/** A reliable stream of lines to one client. What it has not acknowledged goes with each snapshot, up to a window. */
export abstract class StreamSender {
  readonly #stream: number;
  #acknowledged = 0;
  #unacknowledged = "";

  constructor(stream: number) {
    this.#stream = stream;
  }

  /** The client has this many characters. */
  acknowledge(count: number): void {
    const fresh = Math.min(count - this.#acknowledged, this.#unacknowledged.length, WINDOW);
    if (fresh > 0)
      [this.#acknowledged, this.#unacknowledged] = [this.#acknowledged + fresh, this.#unacknowledged.slice(fresh)];
  }

  /** For the next snapshot, if there is anything to say. */
  piece(): StreamPiece | null {
    this.fill();
    if (this.#unacknowledged.length === 0) return null;
    return { stream: this.#stream, skipped: this.#acknowledged, text: this.#unacknowledged.slice(0, WINDOW) };
  }

  /** Appends what is new, while there is room. */
  protected abstract fill(): void;

  protected append(line: string): boolean {
    const hasRoom = this.#unacknowledged.length < WINDOW;
    if (hasRoom) this.#unacknowledged += line;
    return hasRoom;
  }
}
