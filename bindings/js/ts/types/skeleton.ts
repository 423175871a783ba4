import type { Transform, Vec3Like } from "./definitions.js";

export interface Skeleton {
  /** In any order. */
  bones: Bone[];
  clips?: Clip[];
}

/** At rest, relative to its parent, or to the player's root if it has none. */
export interface Bone extends Transform {
  name: string;
  parent?: string;
  /** It scales where the bones below it are, and no hitbox's size or offset. */
  scale?: Vec3Like;
}

/** What a clip has no track for stays at rest. */
export interface Clip {
  name: string;
  /** By default, the time of its last key. */
  durationMs?: number;
  /** Whether a time past the end wraps round, as it does by default, or holds the last pose. */
  loop?: boolean;
  tracks: KeyTrack[];
}

export interface KeyTrack {
  bone: string;
  property: "position" | "rotation" | "scale";
  timesMs: ArrayLike<number>;
  /** Three numbers for each key, or four for a rotation. */
  values: ArrayLike<number>;
  /** Holds each key until the next, instead of blending. */
  step?: boolean;
}

/** The bones that bend when a player looks up or down. */
export interface AimBend {
  /** Each bone's share of the pitch. Shares add up down a chain. */
  bones: Record<string, number>;
  /** The player's right, relative to the root: +X by default, and -X for a model that faces +Z. */
  axis?: Vec3Like;
}

/** Nothing is evaluated until a ray comes near. */
export interface Animation {
  clip: string;
  timeMs: number;
  /** A second clip, and its share from 0 to 1. Its time is the first's unless it is given. */
  blend?: { clip: string; timeMs?: number; weight: number };
  /** Upwards. It bends the rig's `aim` bones. */
  aimPitchDegrees?: number;
}
