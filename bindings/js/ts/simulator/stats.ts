// Follows one player's shots from the trigger to the marker.

import { StandingNames } from "../generated/abi.js";
import type { Id, Standing, Verdict } from "../generated/types.js";
import type { Marker } from "../types/client.js";
import type { Tally } from "../types/simulator.js";

/** More than can be on their way at once. */
const SHOTS_REMEMBERED = 2048;

interface Fired {
  firedMs: number;
  seen: Id[];
  wasDead: boolean;
}

export function count(counts: Record<string, number>, key: string, more = 1): void {
  counts[key] = (counts[key] ?? 0) + more;
}

const rank = (standing: Standing): number => Object.values(StandingNames).indexOf(standing);

export class Stats {
  readonly tally: Tally = {
    ...{ fired: 0, judged: 0, posthumous: 0, seen: 0, confirmed: 0, moved: 0, reasons: {} },
    ...{ hits: 0, headshots: 0, behindCover: 0, rewoundMs: 0, kills: 0, deaths: 0 },
    ...{ signals: {}, suspicion: 0, standing: "clear", reviewedAfter: null },
  };
  /** When the server had them die, while it has them dead. */
  diedMs = Infinity;
  readonly #fired = new Map<number, Fired>();

  noteFired(sequence: number, firedMs: number, markers: Marker[]): void {
    const wasDead = firedMs >= this.diedMs;
    this.#fired.set(sequence, { firedMs, seen: markers.map(({ target }) => target), wasDead });
    if (this.#fired.size > SHOTS_REMEMBERED) this.#fired.delete(this.#fired.keys().next().value as number);
    this.tally.fired++;
    if (wasDead) this.tally.posthumous++;
    else this.tally.seen += markers.length;
  }

  noteArrived(sequence: number): Fired {
    this.tally.judged++;
    return this.#fired.get(sequence) ?? { firedMs: 0, seen: [], wasDead: false };
  }

  noteVerdict({ sequence, status, reason, requestedTimeMs, viewTimeMs }: Verdict, tickMs: number): void {
    if (status === "deferred" || this.#fired.get(sequence)?.wasDead) return;
    if (reason) count(this.tally.reasons, reason);
    else if (Math.abs(viewTimeMs - requestedTimeMs) > 0.5 * tickMs) this.tally.moved++;
  }

  noteAnswers(markers: Marker[]): void {
    for (const { sequence, state, position } of markers) {
      if (state === "confirmed" && position && !this.#fired.get(sequence)?.wasDead) this.tally.confirmed++;
    }
  }

  noteSignal(signal: string, suspicion: number): void {
    count(this.tally.signals, signal);
    this.tally.suspicion = Math.max(this.tally.suspicion, suspicion);
  }

  noteStanding(standing: Standing): void {
    if (rank(standing) > rank(this.tally.standing)) this.tally.standing = standing;
    if (rank(standing) >= rank("review")) this.tally.reviewedAfter ??= this.tally.judged;
  }
}
