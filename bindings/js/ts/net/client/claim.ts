// What a client says of a shot.

import { HitregError, requireKeys } from "../../error.js";
import type { Id, RecoilStep, Vec3 } from "../../generated/types.js";
import type { ClientShot } from "../../types/client.js";
import { requireVector } from "../game.js";

/** A claim with every part that this wire always carries. */
export interface FullClaim {
  sequence: number;
  viewTimeMs: number;
  clientTimeMs: number;
  weapon: string;
  origin: Vec3;
  direction: Vec3;
  up?: Vec3;
  camera?: Vec3;
  target?: Id;
  /** As the trigger predicts it. */
  recoil?: Required<RecoilStep>;
}

/** The vectors of a shot as the game gave it, with the direction made a unit vector. */
export function requireRay(shot: ClientShot): Pick<FullClaim, "origin" | "direction" | "up" | "camera"> {
  requireKeys("shot", shot, ["origin", "direction", "weapon", "up", "camera"]);
  return {
    origin: requireVector("shot.origin", shot.origin),
    direction: unit(requireVector("shot.direction", shot.direction)),
    up: shot.up && requireVector("shot.up", shot.up),
    camera: shot.camera && requireVector("shot.camera", shot.camera),
  };
}

function unit({ x, y, z }: Vec3): Vec3 {
  const length = Math.hypot(x, y, z);
  if (length === 0) throw new HitregError("invalidValue", "shot.direction: must not be of length 0");
  return { x: x / length, y: y / length, z: z / length };
}
