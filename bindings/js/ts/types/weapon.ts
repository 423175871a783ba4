import type { Vec3Like, Zone } from "./definitions.js";

/** `degrees` is the full width. A cone is random, from the seed, even for one ray. */
export interface Spread {
  pattern: "horizontal" | "vertical" | "cone";
  count: number;
  degrees: number;
}

export interface Weapon {
  /** For each ray. */
  damage: number;
  range: number;
  cooldownMs: number;
  /** From the eye, in the aim's frame: +X right, +Y up, -Z forward. Zero by default. */
  muzzleOffset?: Vec3Like;
  spread?: Spread;
  /** By default 2 for the head, 0.75 for a limb, and 1 for any other zone. */
  multipliers?: Partial<Record<Zone, number>>;
  /** Within the nearest player: the first hitbox on the ray (default), or the most valuable one. */
  zoneRule?: "first" | "best";
  /** Makes an instant ray thick against players. Against geometry it stays a line. */
  radius?: number;
  /** Whole up to `start`, and down in a straight line to the share `minimum` at `end`. */
  falloff?: { start: number; end: number; minimum: number };
  penetration?: Penetration;
  /** Sweeps a ball to the weapon's range, across an arc if one is given. It hits each player once. */
  melee?: { radius: number; arcDegrees?: number };
  projectile?: Projectile;
  /** The shots between reloads. Without it, ammunition is not counted. */
  magazine?: number;
  /** The rounds that each life has to reload from. Without it there is no end of them. */
  reserve?: number;
  reloadMs?: number;
  /** How soon after its shot another weapon may fire. By default it is the cooldown. */
  swapMs?: number;
}

export interface Penetration {
  /** By material, the thickness that stops a fresh ray. Less than that takes the same share of its damage. */
  materials?: Record<string, number>;
  /** How many players a ray passes through, and the share of its damage that it keeps after each (1 by default). */
  players?: number;
  keptPerPlayer?: number;
}

export interface Projectile {
  /** Units a second. */
  speed: number;
  /** Units a second squared, downwards. */
  gravity?: number;
  radius?: number;
  /** Left alone, it slows as e^(-drag × seconds). */
  drag?: number;
  /** How much the world's wind pushes it: 1 by default. */
  windScale?: number;
  /** It ends after this long, or after the weapon's range: a minute by default, and at most. */
  lifetimeMs?: number;
  splash?: Splash;
}

/** Damage to those near a projectile's end, and in sight of it. Whoever it struck takes the direct hit instead. */
export interface Splash {
  radius: number;
  /** At the centre. It falls in a straight line to the share `minimum` (0 by default) at the edge. */
  damage: number;
  minimum?: number;
  hurtsShooter?: boolean;
  /** It also goes off when it runs out of time or range. */
  onExpiry?: boolean;
}
