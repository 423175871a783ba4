// A player or a moving solid in a broadcast's latest frames.

import type { Id, Vec3 } from "../../generated/types.js";
import { hiddenRow } from "../packets/actor.js";
import type { Piece, Writer } from "../packets/bytes.js";
import { blankOf, Form, OLDEST_BASELINE, writeUpdate } from "../packets/entities.js";
import type { Row } from "../packets/rows.js";

export const KEPT_FRAMES = OLDEST_BASELINE + 1;

/** What one client is told of an entity in one frame. */
export enum Shown {
  Nothing,
  Whole,
  /** A player's hidden row. */
  Hidden,
  Gone,
}

/** All that an update's bytes depend on, besides the entity and the frame. */
export interface Variant {
  shown: Shown;
  form: Form;
  /** In the frame before. */
  previous: Shown;
  /** How many frames back its baseline is, or 0 for none. */
  age: number;
  baseline: Shown;
}

export class Entity {
  readonly key: number;
  /** Its place in each client's list of replicas. Another has it when this has long gone. */
  readonly slot: number;
  /** Null for a solid. */
  readonly id: Id | null;
  /** The last frame that had it. */
  frame = -1;
  /** It changes with whatever cannot be blended, such as a stance or a death. */
  phase = 0;
  position: Vec3 | null = null;
  /** The number of the last viewer who had it in sight. */
  seenBy = 0;
  /** Rings, by frame. A row is the same list as in the frame before, if nothing changed. */
  readonly #rows: (Row | undefined)[] = new Array(KEPT_FRAMES).fill(undefined);
  readonly #hiddenRows: (Row | undefined)[] = new Array(KEPT_FRAMES).fill(undefined);
  /** This frame's updates, since many clients have the same baseline. */
  #written: (Piece & { code: number })[] = [];

  constructor(key: number, slot: number, id: Id | null) {
    [this.key, this.slot, this.id] = [key, slot, id];
  }

  /** Of one of the kept frames, unless it was not there. */
  row(frame: number, shown = Shown.Whole): Row | undefined {
    return (shown === Shown.Hidden ? this.#hiddenRows : this.#rows)[frame % KEPT_FRAMES];
  }

  set(frame: number, row: Row, phase: number, position: Vec3): void {
    const before = this.row(frame - 1);
    this.#rows[frame % KEPT_FRAMES] = before && isSame(before, row) ? before : row;
    if (this.id !== null) this.#hiddenRows[frame % KEPT_FRAMES] = hiddenRow(row, this.row(frame - 1, Shown.Hidden));
    this.frame = frame;
    this.phase = phase;
    this.position = position;
    this.#written = [];
  }

  setAbsent(frame: number): void {
    this.#rows[frame % KEPT_FRAMES] = this.#hiddenRows[frame % KEPT_FRAMES] = undefined;
  }

  /** Its update for the latest frame, in `pieces`. */
  update(pieces: Writer, { shown, form, previous, age, baseline }: Variant): Piece {
    const code = (age << 8) | (baseline << 6) | (previous << 4) | (form << 2) | shown;
    for (const piece of this.#written) if (piece.code === code) return piece;
    const [start, row] = [pieces.length, this.row(this.frame, shown) as Row];
    writeUpdate(
      pieces,
      { form, age, row, previous: form === Form.WithPrevious ? (this.row(this.frame - 1, previous) as Row) : row },
      age > 0 ? (this.row(this.frame - age, baseline) as Row) : blankOf(this.key),
    );
    const piece = { start, length: pieces.length - start, code };
    this.#written.push(piece);
    return piece;
  }
}

function isSame(a: Row, b: Row): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
