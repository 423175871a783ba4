// A player or a moving solid in a broadcast's latest frames.

import type { Id, Vec3 } from "../../generated/types.js";
import { BLANK_STATE, hide, isSamePhase, isSameWhenHidden } from "../packets/actor.js";
import type { Writer } from "../packets/bytes.js";
import { Form, OLDEST_BASELINE, SMOOTH_FIELDS, type UpdateRows, writeUpdate } from "../packets/entities.js";
import { isSameRow, type Row } from "../packets/rows.js";
import type { WrittenUpdate } from "../packets/snapshot.js";
import { BLANK_SOLID, isSameSolid } from "../packets/solid.js";

/** A power of two. */
export const KEPT_FRAMES = OLDEST_BASELINE + 1;

export function ringIndex(frame: number): number {
  return frame & (KEPT_FRAMES - 1);
}

/** What one client is told of an entity in one frame. */
export enum Shown {
  Nothing,
  Whole,
  /** A player's hidden row. */
  Hidden,
  Gone,
}

export interface Update extends WrittenUpdate {
  slot: number;
  /** All that its bytes depend on, besides the entity and the frame. */
  variant: number;
}

/** What a client is told of it in this frame, was told in the one before, and has in its baseline. */
interface Showing {
  shown: Shown;
  previous: Shown;
  acknowledged: Shown;
}

function scratchFor(length: number): UpdateRows {
  return { row: new Float64Array(length), previous: new Float64Array(length), baseline: new Float64Array(length) };
}

const PLAYER_SCRATCH = scratchFor(BLANK_STATE.length);
const SOLID_SCRATCH = scratchFor(BLANK_SOLID.length);
/** For the usual update, in which no other field differs. */
const SMOOTH_SCRATCH = scratchFor(SMOOTH_FIELDS);

export class Entity {
  readonly key: number;
  /** Its place in each client's list of replicas. Another has it when this has long gone. */
  readonly slot: number;
  /** Null for a solid. */
  readonly id: Id | null;
  /** The last frame that had it. */
  frame = -1;
  /** The last frames in which its row changed, and its hidden row, and whatever cannot be blended, such as a stance. */
  changedAt = 0;
  hiddenChangedAt = 0;
  phase = 0;
  position: Vec3 | null = null;
  /** The number of the last viewer who had it in sight. */
  seenBy = 0;
  /** The last frame in which a field after the smooth ones changed. */
  #restChangedAt = 0;
  /** A ring, of each frame's number and then its row. Rows that lived this long as lists would be the dearest garbage. */
  readonly #ring: Float64Array;
  readonly #scratch: UpdateRows;
  /** This frame's, since many clients have the same baseline. */
  #updates: Update[] = [];

  constructor(key: number, slot: number, id: Id | null) {
    [this.key, this.slot, this.id] = [key, slot, id];
    this.#scratch = id === null ? SOLID_SCRATCH : PLAYER_SCRATCH;
    this.#ring = new Float64Array(KEPT_FRAMES * (1 + this.#scratch.row.length));
  }

  /** Of one of the kept frames, unless it was not there. */
  row(frame: number): Row | undefined {
    const start = this.#startOf(frame);
    return this.#ring[start - 1] === frame
      ? [...this.#ring.subarray(start, start + this.#scratch.row.length)]
      : undefined;
  }

  set(frame: number, fields: Row, position: Vec3): void {
    const { row, previous } = this.#scratch;
    const start = this.#startOf(frame);
    this.#ring[start - 1] = frame;
    for (let at = 0; at < row.length; at++) this.#ring[start + at] = row[at] = fields[at] as number;
    this.#copy(frame - 1, Shown.Whole, previous);
    const isNew = this.frame !== frame - 1;
    const isPlayer = this.id !== null;
    if (isNew || !isSameRow(row, previous)) this.changedAt = frame;
    if (isNew || !isSameRow(row, previous, SMOOTH_FIELDS)) {
      this.#restChangedAt = frame;
      if (isNew || (isPlayer && !isSameWhenHidden(row, previous))) this.hiddenChangedAt = frame;
      if (isNew || !(isPlayer ? isSamePhase(row, previous) : isSameSolid(row, previous))) this.phase = frame;
    }
    this.frame = frame;
    this.position = position;
    this.#updates = [];
  }

  /** Its update for the latest frame, in `pieces`. The baseline is `age` frames back or, at 0, blank. */
  update(pieces: Writer, form: Form, age: number, { shown, previous, acknowledged }: Showing): Update {
    const variant = (age << 8) | (acknowledged << 6) | (previous << 4) | (shown << 2) | form;
    for (const update of this.#updates) if (update.variant === variant) return update;
    const start = pieces.length;
    const isWhole = shown === Shown.Whole && previous === Shown.Whole && acknowledged === Shown.Whole;
    const rows = isWhole && age > 0 && this.#restChangedAt <= this.frame - age ? SMOOTH_SCRATCH : this.#scratch;
    this.#copy(this.frame, shown, rows.row);
    if (form === Form.WithPrevious) this.#copy(this.frame - 1, previous, rows.previous);
    if (age > 0) this.#copy(this.frame - age, acknowledged, rows.baseline);
    else rows.baseline.fill(0);
    writeUpdate(pieces, form, age, rows);
    const update = { start, length: pieces.length - start, key: this.key, slot: this.slot, variant };
    this.#updates.push(update);
    return update;
  }

  /** For a frame that it is not in. */
  setAbsent(): void {
    this.#updates = [];
  }

  #startOf(frame: number): number {
    return ringIndex(frame) * (1 + this.#scratch.row.length) + 1;
  }

  #copy(frame: number, shown: Shown, into: Float64Array): void {
    const start = this.#startOf(frame);
    for (let at = 0; at < into.length; at++) into[at] = this.#ring[start + at] as number;
    if (shown === Shown.Hidden) hide(into);
  }
}
