// Writes the inputs of the questions about shapes and players. Each writer returns the input's length.

import { requireKeys, requireNumber, requireObject } from "../error.js";
import { Abi, QuestionAt, ShapeKindCode, ShapeQueryAt } from "../generated/abi.js";
import type { ShapeQuery } from "../generated/types.js";
import type { SweepQuery } from "../types/api.js";
import type { Wasm } from "../wasm.js";
import type { Names } from "./names.js";
import { writeIgnored } from "./requests.js";
import { numberOrNaN, writeRotation, writeVec3 } from "./vectors.js";

const ZERO = { x: 0, y: 0, z: 0 };
/** A sweep's query serves for an overlap too. */
const KEYS = ["shape", "position", "timeMs", "ignore", "rotation", "from", "direction", "range"];

export function writeShapeQuery({ view, floats, input }: Wasm, names: Names, query: ShapeQuery): number {
  requireKeys("query", query, KEYS);
  const { shape, from } = query;
  requireObject("query.shape", shape);
  const [size, hasFrom] = [input + ShapeQueryAt.size, from !== undefined && from !== null];
  let kind: number = shape.type === "box" ? ShapeKindCode.box : Abi.none;
  if (shape.type === "box") {
    writeVec3(floats, size, shape.size);
  } else if (shape.type === "sphere" || shape.type === "capsule") {
    kind = shape.type === "sphere" ? ShapeKindCode.sphere : ShapeKindCode.capsule;
    floats[size >>> 2] = numberOrNaN(shape.radius);
    floats[(size >>> 2) + 1] = shape.type === "capsule" ? numberOrNaN(shape.length) : 0;
  }
  view.setFloat64(input + ShapeQueryAt.timeMs, requireNumber("query.timeMs", query.timeMs), true);
  view.setUint32(input + ShapeQueryAt.kind, kind, true);
  view.setUint32(input + ShapeQueryAt.hasFrom, Number(hasFrom), true);
  writeVec3(floats, input + ShapeQueryAt.position, query.position ?? ZERO);
  writeRotation(floats, input + ShapeQueryAt.rotation, query.rotation);
  if (hasFrom) writeVec3(floats, input + ShapeQueryAt.from, from);
  return ShapeQueryAt.end + writeIgnored(view, input + ShapeQueryAt.end, names, "query.ignore", query.ignore);
}

export function writeSweep(wasm: Wasm, names: Names, query: SweepQuery): number {
  const length = writeShapeQuery(wasm, names, query);
  writeVec3(wasm.floats, wasm.input + ShapeQueryAt.direction, query.direction);
  wasm.floats[(wasm.input + ShapeQueryAt.range) >>> 2] = requireNumber("query.range", query.range);
  return length;
}

export function writeQuestion({ view, input }: Wasm, player: number, other: number, timeMs: number): number {
  view.setUint32(input + QuestionAt.player, player, true);
  view.setUint32(input + QuestionAt.other, other, true);
  view.setFloat64(input + QuestionAt.timeMs, requireNumber("timeMs", timeMs), true);
  return QuestionAt.end;
}
