// A moving solid as the wire has it: a row for where it is, and a word in the dictionary for the rest.

import type { Id, Quat, Vec3 } from "../../generated/types.js";
import type { MovingSolid } from "../../types/client.js";
import { POSITION_STEPS, type Row, steps } from "./rows.js";

const ROTATION_STEPS = 2 ** 18;

export interface SolidState {
  /** The JSON of its id, shape, material and `blocks`. */
  definition: string;
  /** It differs for a solid that was removed and added again. Nothing blends across that. */
  serial: number;
  position: Vec3;
  rotation: Quat;
}

export type SolidDefinition = Omit<MovingSolid, "position" | "rotation">;

export const BLANK_SOLID: Row = Array(8).fill(0);
const SERIAL_FIELD = 7;

export function isSameSolid(a: Float64Array, b: Float64Array): boolean {
  return a[SERIAL_FIELD] === b[SERIAL_FIELD];
}

export function rowOfSolid({ position: at, rotation: turn, serial }: SolidState): Row {
  return [
    ...[at.x, at.y, at.z].map((value) => steps(value, POSITION_STEPS)),
    ...[turn.y, turn.w, turn.x, turn.z].map((value) => steps(value, ROTATION_STEPS)),
    serial,
  ];
}

export function solidOfRow(row: Row, definition: string): SolidState {
  const field = (at: number, perUnit: number): number => (row[at] as number) / perUnit;
  const [y, w, x, z] = [3, 4, 5, 6].map((at) => field(at, ROTATION_STEPS)) as [number, number, number, number];
  const position = { x: field(0, POSITION_STEPS), y: field(1, POSITION_STEPS), z: field(2, POSITION_STEPS) };
  return { definition, serial: field(SERIAL_FIELD, 1), position, rotation: { x, y, z, w } };
}

/** Null for junk. The shape is the core's to check. */
export function readDefinition(text: Id | null): SolidDefinition | null {
  try {
    const definition = JSON.parse(`${text}`);
    return ["string", "number"].includes(typeof definition.id) && definition.shape ? definition : null;
  } catch {
    return null;
  }
}
