// A value of the wrong type is written as NaN, which the core refuses wherever it appears.

import type { Vec3 } from "../generated/types.js";

interface Components {
  x?: unknown;
  y?: unknown;
  z?: unknown;
  w?: unknown;
  length?: unknown;
  [index: number]: unknown;
}

export const VEC3_BYTES = 12;

export function numberOrNaN(value: unknown): number {
  return typeof value === "number" ? value : Number.NaN;
}

// These write through a typed array because V8 does not reliably inline a DataView's setFloat32. What is rare is kept
// out of them, since V8 inlines only so much into one caller. `at` is in bytes.
export function writeVec3(floats: Float32Array, at: number, value: unknown): void {
  const { x, y, z } = (value ?? 0) as Components;
  if (typeof x === "number" && typeof y === "number" && typeof z === "number") {
    floats[at >>> 2] = x;
    floats[(at >>> 2) + 1] = y;
    floats[(at >>> 2) + 2] = z;
  } else writeList(floats, at, x === undefined ? value : null, 3);
}

function writeQuat(floats: Float32Array, at: number, value: unknown): void {
  const { x, w } = value as Components;
  if (x !== undefined) {
    writeVec3(floats, at, value);
    floats[(at >>> 2) + 3] = numberOrNaN(w);
  } else writeList(floats, at, value, 4);
}

/** One that is left out is no turn. */
export function writeRotation(floats: Float32Array, at: number, value: unknown): void {
  if (value === undefined || value === null) {
    floats[at >>> 2] = floats[(at >>> 2) + 1] = floats[(at >>> 2) + 2] = 0;
    floats[(at >>> 2) + 3] = 1;
  } else writeQuat(floats, at, value);
}

function writeList(floats: Float32Array, at: number, value: unknown, length: number): void {
  const list = (value ?? 0) as Components;
  for (let index = 0; index < length; index++) {
    floats[(at >>> 2) + index] = list.length === length ? numberOrNaN(list[index]) : Number.NaN;
  }
}

export function readVec3(view: DataView, at: number): Vec3 {
  return { x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true), z: view.getFloat32(at + 8, true) };
}
