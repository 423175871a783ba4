// Others draw a player in a straight line from one snapshot to the next. Commands that come in a bunch could step out of
// cover, fire and step back between two. So a player is shown short of where they are until the lines that others draw
// have passed every place that they were recorded at or fired from.

import type { Vec3 } from "../../generated/types.js";
import { distance, nearestOnSegment } from "../math.js";
import { COMMAND_MS } from "../packets/command.js";

/** A bunch hid the way out of cover. To make up for that, the far end is shown for as long, up to this. */
const LONGEST_DWELL_MS = 200;
/** Commands are this far ahead of their time in ordinary play. */
const USUAL_LEAD_MS = 100;
const LONGEST_WAIT_MS = 1000;
const MOST_WAITING = 128;
/**
 * The snapshot after a teleport or a spawn at which the first line starts. No line ends at the one before, so a dash from
 * there would show its place for less than a frame. Until then a player is held at a point.
 */
const FIRST_LINE = 2;

export interface Spot {
  position: Vec3;
  stance: string | null;
  /** The last that had been played. */
  command: number;
  /** When a shot from there arrived. */
  firedMs: number | undefined;
}

const isShot = ({ firedMs }: Spot): boolean => firedMs !== undefined;

export class Exposure {
  /** Asked each time, since the setting can change in play. */
  readonly #tolerance: () => number;
  /** As of the last snapshot, and of the last tick. */
  #sent: Spot;
  #shown: Spot;
  /** What the line from the one to the other must pass. */
  #passed: Spot[] = [];
  /** The places of shots that no line has passed yet, oldest first. */
  readonly #waiting: Spot[] = [];
  #sentMs = Number.NEGATIVE_INFINITY;
  #dwellUntilMs = Number.NEGATIVE_INFINITY;
  #isHeld = false;
  #snapshots = 0;

  constructor(start: Spot, tolerance: () => number) {
    [this.#sent, this.#shown, this.#tolerance] = [start, start, tolerance];
  }

  /** Where a player's next shot must leave from, if they have fired from more places than can be shown in time. */
  overdue(nowMs: number): Spot | undefined {
    const isOverdue =
      this.#waiting.length >= MOST_WAITING || (this.#waiting[0]?.firedMs ?? nowMs) < nowMs - LONGEST_WAIT_MS;
    return isOverdue ? this.#waiting.at(-1) : undefined;
  }

  noteShot(spot: Spot): void {
    this.#waiting.push(spot);
  }

  /** Where a tick is to record a player who is now at `current`. */
  step(current: Spot, nowMs: number): Spot {
    if (nowMs <= this.#dwellUntilMs) return this.#shown;
    while (this.#waiting[0] && this.#moveTo(this.#waiting[0])) this.#waiting.shift();
    this.#isHeld = this.#waiting.length > 0 || !this.#moveTo(current);
    return this.#shown;
  }

  noteSnapshot(nowMs: number): void {
    const hiddenMs = COMMAND_MS * (this.#shown.command - this.#sent.command) - (nowMs - this.#sentMs) - USUAL_LEAD_MS;
    if (hiddenMs > 0 && this.#isAtFarEnd())
      this.#dwellUntilMs = nowMs + Math.min(hiddenMs + USUAL_LEAD_MS, LONGEST_DWELL_MS);
    this.#sent = this.#shown;
    if (++this.#snapshots >= FIRST_LINE && this.#passed.length > 0) this.#passed = [];
    this.#sentMs = nowMs;
  }

  #isAtFarEnd(): boolean {
    const isNear = ({ position }: Spot): boolean => distance(position, this.#shown.position) <= 2 * this.#tolerance();
    return this.#isHeld && this.#waiting.every(isNear) && this.#passed.some(isShot);
  }

  #moveTo(next: Spot): boolean {
    for (const spot of this.#passed) if (!this.#passes(spot, next)) return false;
    // Most steps are so near the line's start that it passes them wherever it ends.
    if (this.#snapshots < FIRST_LINE || isShot(next) || !this.#isAt(next, this.#sent)) this.#passed.push(next);
    this.#shown = next;
    return true;
  }

  /** Others draw the old stance all along a line, and the new one only at its end. */
  #passes(spot: Spot, next: Spot): boolean {
    const from = this.#snapshots < FIRST_LINE ? next : this.#sent;
    if (spot.stance !== from.stance) return this.#isAt(spot, next);
    return distance(spot.position, nearestOnSegment(from.position, next.position, spot.position)) <= this.#tolerance();
  }

  #isAt(spot: Spot, other: Spot): boolean {
    return spot.stance === other.stance && distance(spot.position, other.position) <= this.#tolerance();
  }
}
