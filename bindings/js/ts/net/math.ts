import type { Config, Vec3, Vec3Like } from "../generated/types.js";

export const RADIANS = Math.PI / 180;
export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
const STUD_LENGTHS = { studs: 1, meters: 0.28 };

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** The same angle, from -180 to 180. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

export function toVec3(vector: Vec3Like): Vec3 {
  if (!("x" in vector)) return { x: vector[0] as number, y: vector[1] as number, z: vector[2] as number };
  return { x: vector.x, y: vector.y, z: vector.z };
}

export function lerp(from: Vec3, to: Vec3, share: number): Vec3 {
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    z: from.z + (to.z - from.z) * share,
  };
}

export function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

/** A point, moved as far as it is from one place to another. */
export function shifted(point: Vec3, from: Vec3, to: Vec3): Vec3 {
  return { x: point.x + to.x - from.x, y: point.y + to.y - from.y, z: point.z + to.z - from.z };
}

/** A unit vector. */
export function towards(from: Vec3, to: Vec3): Vec3 {
  const [length, { x, y, z }] = [distance(from, to), shifted(ZERO, from, to)];
  return { x: x / length, y: y / length, z: z / length };
}

export function nearestOnSegment(from: Vec3, to: Vec3, point: Vec3): Vec3 {
  const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z];
  const along = (point.x - from.x) * x + (point.y - from.y) * y + (point.z - from.z) * z;
  return lerp(from, to, clamp(along / (x * x + y * y + z * z) || 0, 0, 1));
}

/** In world units. */
export function studLength(units: Config["units"]): number {
  return typeof units === "number" ? units : STUD_LENGTHS[units];
}

export function facing(yawDegrees: number, pitchDegrees: number): Vec3 {
  const level = Math.cos(pitchDegrees * RADIANS);
  return {
    x: -Math.sin(yawDegrees * RADIANS) * level,
    y: Math.sin(pitchDegrees * RADIANS),
    z: -Math.cos(yawDegrees * RADIANS) * level,
  };
}
