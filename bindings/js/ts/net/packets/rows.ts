// Actors and commands cross as rows of whole numbers. A row is written as its differences from another row, after a
// mask of those that are not zero.

import { clamp } from "../math.js";
import type { Reader, Writer } from "./bytes.js";

export type Row = readonly number[];

/** Steps to a world unit: fine enough that a client sees the hitboxes where the server has them. */
export const POSITION_STEPS = 16384;
export const DEGREE_STEPS = 128;
const LARGEST = 2 ** 46;

/** NaN becomes 0. */
export function steps(value: number, perUnit: number): number {
  return Math.round(clamp(value * perUnit, -LARGEST, LARGEST)) || 0;
}

export function isSameRow(a: ArrayLike<number>, b: ArrayLike<number>, from = 0): boolean {
  for (let at = from; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function writeRow(writer: Writer, row: ArrayLike<number>, base: ArrayLike<number>): void {
  let mask = 0;
  for (let at = 0; at < row.length; at++) if (row[at] !== base[at]) mask |= 1 << at;
  writer.whole(mask);
  for (let at = 0; mask >> at !== 0; at++) {
    if ((mask >> at) & 1) writer.signed((row[at] as number) - (base[at] as number));
  }
}

export function readRow(reader: Reader, base: Row): Row {
  const read = reader.whole();
  const row = base.slice();
  const mask = read < 1 << row.length ? read : reader.fail();
  for (let at = 0; mask >> at !== 0; at++) if ((mask >> at) & 1) row[at] = (row[at] as number) + reader.signed();
  return row;
}
