// Checks on what a caller gives the simulator.

import { describe, HitregError, optionalFunction, requireKeys, wrongType } from "../error.js";
import type { Pilot } from "../types/simulator.js";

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

export function checkedPilot(pilot: Pilot): Pilot {
  optionalFunction("pilot", pilot);
  const numbers = ["forward", "right", "yawDegrees", "pitchDegrees"] as const;
  return (sight) => {
    const intent = pilot(sight);
    if (intent instanceof Promise) throw new HitregError("invalidValue", "pilot(): must not be async");
    requireKeys("pilot()", intent, [...numbers, "fire"]);
    for (const key of numbers) within(`pilot().${key}`, intent[key] ?? 0, -1e9, 1e9);
    return intent;
  };
}
