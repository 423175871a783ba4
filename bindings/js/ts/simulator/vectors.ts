import type { Vec3 } from "../generated/types.js";
import { distance, RADIANS, ZERO } from "../net/math.js";

export function above({ x, y, z }: Vec3, height: number): Vec3 {
  return { x, y: y + height, z };
}

export function along(point: Vec3, { x, y, z }: Vec3, scale: number): Vec3 {
  return { x: point.x + x * scale, y: point.y + y * scale, z: point.z + z * scale };
}

export function displacement(from: Vec3, to: Vec3): Vec3 {
  return along(to, from, -1);
}

export function directionTo(from: Vec3, to: Vec3): Vec3 {
  const length = distance(from, to);
  return length > 0 ? along(ZERO, displacement(from, to), 1 / length) : { x: 0, y: 0, z: -1 };
}

export interface Angles {
  yawDegrees: number;
  pitchDegrees: number;
}

export function anglesOf({ x, y, z }: Vec3): Angles {
  return { yawDegrees: Math.atan2(-x, -z) / RADIANS, pitchDegrees: Math.atan2(y, Math.sqrt(x * x + z * z)) / RADIANS };
}
