// Checks on what a caller gives the simulator.

import { describe, HitregError, wrongType } from "../error.js";

export function within(field: string, value: unknown, least: number, most: number): number {
  if (typeof value !== "number" || !(value >= least && value <= most)) {
    throw wrongType(field, `a number from ${least} to ${most}`, value);
  }
  return value;
}

export function oneOf<T extends string>(field: string, value: T, names: readonly T[]): T {
  if (names.includes(value)) return value;
  throw new HitregError("invalidValue", `${field}: must be one of ${names.join(", ")}, not ${describe(value)}`);
}
