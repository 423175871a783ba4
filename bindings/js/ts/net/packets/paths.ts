// The lines that shots took since the snapshot before. They are only for drawing, so they are coarse and sent once.

import type { Vec3 } from "../../generated/types.js";
import type { Reader, Writer } from "./bytes.js";
import { steps } from "./rows.js";

const PATH_STEPS = 128;
const AXES = ["x", "y", "z"] as const;

export interface Path {
  /** Tells one projectile from another. It is 0 for a tracer. */
  projectile: number;
  /** Numbers in the dictionary. The shooter is 0 if the client may not see them. */
  shooter: number;
  weapon: number;
  from: Vec3;
  to: Vec3;
  /** How long before the snapshot it was at each end. */
  fromAgoMs: number;
  toAgoMs: number;
}

export function writePath(writer: Writer, { projectile, shooter, weapon, from, to, fromAgoMs, toAgoMs }: Path): void {
  writer.whole(projectile);
  writer.whole(shooter);
  writer.whole(weapon);
  writer.whole(Math.round(fromAgoMs));
  if (projectile) writer.whole(Math.round(toAgoMs));
  writeSpan(writer, from.x, to.x);
  writeSpan(writer, from.y, to.y);
  writeSpan(writer, from.z, to.z);
}

function writeSpan(writer: Writer, from: number, to: number): void {
  writer.signed(steps(from, PATH_STEPS));
  writer.signed(steps(to, PATH_STEPS) - steps(from, PATH_STEPS));
}

export function readPath(reader: Reader): Path {
  const [projectile, shooter, weapon, fromAgoMs] = [reader.whole(), reader.whole(), reader.whole(), reader.whole()];
  const toAgoMs = projectile ? reader.whole() : fromAgoMs;
  const [from, to] = [
    { x: 0, y: 0, z: 0 },
    { x: 0, y: 0, z: 0 },
  ];
  for (const axis of AXES) {
    from[axis] = reader.signed() / PATH_STEPS;
    to[axis] = from[axis] + reader.signed() / PATH_STEPS;
  }
  return { projectile, shooter, weapon, from, to, fromAgoMs, toAgoMs };
}
