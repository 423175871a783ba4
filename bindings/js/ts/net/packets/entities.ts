// Players and moving solids cross as rows. Each is a difference from its row in a snapshot that the client has acknowledged.

import { BLANK_STATE } from "./actor.js";
import type { Reader, Writer } from "./bytes.js";
import { type Row, readRow, writeRow } from "./rows.js";
import { BLANK_SOLID } from "./solid.js";

/** A baseline is at most this many frames old. */
export const OLDEST_BASELINE = 63;
/** What does not change is sent again after so many frames, and a client forgets what it has not heard of for longer. */
export const [REFRESH_FRAMES, EXPIRY_FRAMES] = [40, 120];
/** A row's first fields change smoothly, so the frame before is guessed from the baseline. */
export const SMOOTH_FIELDS = 6;

export enum Form {
  Alone,
  /** With its row in the frame before, so that one lost packet loses nothing. */
  WithPrevious,
  /** It was the same in the frame before, and stays so until the client hears otherwise. */
  Still,
  Gone,
}
const FORMS = 4;

/** Counts the snapshots, so that a gap shows. */
export interface FrameStamp {
  number: number;
  timeMs: number;
}

export interface EntityUpdate {
  key: number;
  form: Form;
  /** How many frames back its baseline is, or 0 for none. */
  age: number;
  /** Less the baseline, and less the guess. */
  row: Row;
  previous: Row;
}

/** From the number of a player's id, or of a solid's definition. */
export const playerKey = (word: number): number => 2 * word;
export const solidKey = (word: number): number => 2 * word + 1;
export const isSolid = (key: number): boolean => key % 2 === 1;
export const wordOfKey = (key: number): number => Math.floor(key / 2);
export const blankOf = (key: number): Row => (isSolid(key) ? BLANK_SOLID : BLANK_STATE);

/** Turns a baseline into the guess at the frame before `row`'s. */
export function guessPrevious<T extends number[] | Float64Array>(row: ArrayLike<number>, baseline: T, age: number): T {
  for (let at = 0; at < row.length; at++) {
    const value = row[at] as number;
    baseline[at] = age > 0 && at < SMOOTH_FIELDS ? value + Math.round(((baseline[at] as number) - value) / age) : value;
  }
  return baseline;
}

/** The rows that an update is written from. */
export type UpdateRows = Record<"row" | "previous" | "baseline", Float64Array>;

/** All of an update but its key, which is written as the step from the key before. It writes over the baseline. */
export function writeUpdate(writer: Writer, form: Form, age: number, { row, previous, baseline }: UpdateRows): void {
  writer.whole(age * FORMS + form);
  if (form !== Form.Gone) writeRow(writer, row, baseline);
  if (form === Form.WithPrevious) writeRow(writer, previous, guessPrevious(row, baseline, age));
}

export function readUpdate(reader: Reader, key: number): EntityUpdate {
  const [header, blank] = [reader.whole(FORMS * (OLDEST_BASELINE + 1) - 1), blankOf(key)];
  const form: Form = header % FORMS;
  const row = form === Form.Gone ? blank : readRow(reader, blank);
  const previous = form === Form.WithPrevious ? readRow(reader, blank) : blank;
  return { key, form, age: Math.floor(header / FORMS), row, previous };
}
