// A level as those who run about in it know it. They find its floors and walls with hitreg's own rays.

import { HitregError } from "../error.js";
import type { Impact, LevelDef, Vec3 } from "../generated/types.js";
import { distance, RADIANS, toVec3, ZERO } from "../net/math.js";
import type { World } from "../types/api.js";
import type { Input, Motion } from "../types/client.js";
import { EYE_HEIGHT } from "./arena.js";
import type { Random } from "./random.js";
import { above, along, displacement } from "./vectors.js";

/** Metres a second, and a second squared. */
const [SPEED, ACCELERATION] = [6, 40];
/** How near a wall a runner stops, and the highest step that they take. */
const [CLEARANCE, STEP] = [0.6, 0.5];
const DOWN: Vec3 = { x: 0, y: -1, z: 0 };

export class Ground {
  readonly #world: World;

  /** `world` has the level and no players. */
  constructor(world: World) {
    this.#world = world;
  }

  cast(origin: Vec3, direction: Vec3, range: number): Impact {
    return this.#world.raycast({ origin, direction, range, timeMs: 0 });
  }

  sees(from: Vec3, to: Vec3): boolean {
    const range = distance(from, to);
    return range < 1e-3 || this.cast(from, displacement(from, to), range).struck === "nothing";
  }

  /** Runs where the stick points, and stops at a wall or a drop. */
  move({ position, velocity }: Motion, { forward = 0, right = 0, yawDegrees = 0 }: Input, seconds: number): Motion {
    const [sine, cosine] = [Math.sin(yawDegrees * RADIANS), Math.cos(yawDegrees * RADIANS)];
    const pace = SPEED / Math.max(1, Math.sqrt(forward * forward + right * right));
    const wish = { x: (right * cosine - forward * sine) * pace, y: 0, z: (-right * sine - forward * cosine) * pace };
    const next = along(
      velocity,
      displacement(velocity, wish),
      Math.min(1, (ACCELERATION * seconds) / (distance(velocity, wish) || 1)),
    );
    if (distance(ZERO, next) < 1e-3) return { position, velocity: ZERO };
    const isBlocked = (height: number): boolean =>
      this.cast(above(position, height), next, CLEARANCE).struck !== "nothing";
    const floor =
      !isBlocked(STEP + 0.1) &&
      !isBlocked(EYE_HEIGHT) &&
      this.#floorUnder(along(above(position, STEP), next, seconds), 2 * STEP);
    return floor ? { position: floor, velocity: next } : { position, velocity: ZERO };
  }

  /** Places to stand: if they can be found, in play, and each in sight of the first, so that players meet. */
  spawnPoints(level: LevelDef, count: number, random: Random): Vec3[] {
    const [[least, most], points]: [Vec3[], Vec3[]] = [boundsOf(level), []];
    for (let attempt = 0; least && most && points.length < count && attempt < 50_000; attempt++) {
      const point = {
        x: random.between(least.x, most.x),
        y: random.between(least.y, most.y),
        z: random.between(least.z, most.z),
      };
      const floor = this.#floorUnder(above(point, 1), most.y - least.y + 2);
      if (!floor || !this.sees(above(floor, 0.1), above(floor, 1.9))) continue;
      const isMet = (): boolean => points.length === 0 || this.sees(above(floor, 1.5), above(points[0] as Vec3, 1.5));
      if (attempt > 10_000 || (isMet() && this.#isInPlay(floor))) points.push(floor);
    }
    if (points.length > 0) return points;
    throw new HitregError(
      "invalidValue",
      "options.level: has no floor with room for a 1.9 m player; is it in metres, with +Y up?",
    );
  }

  #floorUnder(point: Vec3, depth: number): Vec3 | undefined {
    const { struck, distance, position, normal } = this.cast(point, DOWN, depth);
    return struck === "geometry" && distance > 0 && normal.y > 0.7 ? position : undefined;
  }

  /** Whether there are walls about and room to run, as there are not on a level's roof or under its floor. */
  #isInPlay(floor: Vec3): boolean {
    const sights = [0, 1, 2, 3, 4, 5].map((turn) =>
      this.cast(above(floor, 1.5), { x: Math.sin(turn), y: 0, z: Math.cos(turn) }, 40),
    );
    const reaches = sights.map(({ distance }) => distance);
    return (
      sights.filter(({ struck }) => struck !== "nothing").length >= 5 &&
      Math.max(...reaches) > 6 &&
      Math.min(...reaches) > CLEARANCE
    );
  }
}

/** Roughly: rotations are ignored, since it only says where to look for floors. */
function boundsOf({ meshes = [], solids = [] }: LevelDef): Vec3[] {
  const [least, most] = [
    { x: Infinity, y: Infinity, z: Infinity },
    { x: -Infinity, y: -Infinity, z: -Infinity },
  ];
  const include = (point: Vec3): void => {
    for (const axis of ["x", "y", "z"] as const) {
      [least[axis], most[axis]] = [Math.min(least[axis], point[axis]), Math.max(most[axis], point[axis])];
    }
  };
  for (const { positions, position } of meshes) {
    const offset = toVec3(position ?? ZERO);
    for (let at = 0; at < positions.length; at += 3) {
      include(
        along(
          offset,
          { x: positions[at] as number, y: positions[at + 1] as number, z: positions[at + 2] as number },
          1,
        ),
      );
    }
  }
  for (const { shape, position } of solids) {
    for (const side of [-0.5, 0.5])
      include(along(toVec3(position ?? ZERO), "size" in shape ? toVec3(shape.size) : ZERO, side));
  }
  return least.x <= most.x ? [least, most] : [];
}
