import type { Config } from "../../generated/types.js";

/** Says which ticks send snapshots. It keeps its phase through a stall, or one stall would put every room in step. */
export class SnapshotClock {
  readonly #config: Pick<Config, "snapshotRateHz">;
  #dueMs: number | undefined;

  /** `phase` is a share of the interval. Without one, the intervals start at the first tick. */
  constructor(config: Pick<Config, "snapshotRateHz">, phase?: number) {
    this.#config = config;
    this.#dueMs = phase === undefined ? undefined : (phase - 1) * this.#intervalMs();
  }

  /** Call it once a tick. A snapshot goes with the tick that is nearest to its time. */
  takeTurn(nowMs: number, elapsedMs: number): boolean {
    const dueMs = this.#dueMs ?? nowMs;
    if (nowMs + 0.5 * elapsedMs < dueMs) return false;
    const intervalMs = this.#intervalMs();
    this.#dueMs = dueMs + intervalMs * (1 + Math.max(0, Math.floor((nowMs - dueMs) / intervalMs)));
    return true;
  }

  #intervalMs(): number {
    return 1000 / this.#config.snapshotRateHz;
  }
}
