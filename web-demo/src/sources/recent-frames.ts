import type { Frame } from "./source.js";

const KEPT_MS = 60_000;

/** The last minute of a match that is still running. */
export class RecentFrames {
  readonly #frames: Frame[] = [];

  get oldest(): Frame | undefined {
    return this.#frames[0];
  }

  add(frame: Frame): void {
    this.#frames.push(frame);
    while ((this.oldest as Frame).timeMs < frame.timeMs - KEPT_MS) this.#frames.shift();
  }

  /** The last one up to a time. */
  at(timeMs: number): Frame | undefined {
    return this.#frames.findLast((frame) => frame.timeMs <= timeMs + 0.5);
  }

  between(fromMs: number, toMs: number): Frame[] {
    return this.#frames.filter(({ timeMs }) => timeMs >= fromMs && timeMs <= toMs);
  }
}
