// A value of the wrong type is written as NaN, which the core refuses wherever it appears.

import type { Vec3 } from "../types/definitions.js";

interface Components {
  x?: unknown;
  y?: unknown;
  z?: unknown;
  w?: unknown;
  length?: unknown;
  [index: number]: unknown;
}

export function numberOrNaN(value: unknown): number {
  return typeof value === "number" ? value : Number.NaN;
}

// The components are written where they are read: handed to a helper, each would be boxed on the heap.
export function writeVec3(view: DataView, at: number, value: unknown): void {
  const vector = (value ?? 0) as Components;
  if (vector.x === undefined) {
    writeList(view, at, vector, 3);
    return;
  }
  view.setFloat32(at, numberOrNaN(vector.x), true);
  view.setFloat32(at + 4, numberOrNaN(vector.y), true);
  view.setFloat32(at + 8, numberOrNaN(vector.z), true);
}

export function writeQuat(view: DataView, at: number, value: unknown): void {
  const turn = (value ?? 0) as Components;
  if (turn.x === undefined) {
    writeList(view, at, turn, 4);
    return;
  }
  writeVec3(view, at, turn);
  view.setFloat32(at + 12, numberOrNaN(turn.w), true);
}

function writeList(view: DataView, at: number, list: Components, length: number): void {
  for (let index = 0; index < length; index++) {
    view.setFloat32(at + 4 * index, list.length === length ? numberOrNaN(list[index]) : Number.NaN, true);
  }
}

export function readVec3(view: DataView, at: number): Vec3 {
  return { x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true), z: view.getFloat32(at + 8, true) };
}
