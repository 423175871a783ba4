// Scatters the benchmark's players over a whole level, and walks them. Lengths are metres.

import { Vector3 } from "three";

const SPEED = 6;
const DOWN = [0, -1, 0];

export const above = (point, height) => new Vector3(point.x, point.y + height, point.z);

export class Ground {
  /** `world` has the level and no players. */
  constructor(world, bounds, random) {
    Object.assign(this, { world, bounds, random });
  }

  cast(origin, direction, range) {
    return this.world.raycast({ origin, direction, range, timeMs: 0 });
  }

  sees(from, to) {
    return this.cast(from, to.clone().sub(from), from.distanceTo(to)).struck === "nothing";
  }

  /** The floor under a point, if there is room to stand on it. */
  floorUnder(point, depth) {
    const { struck, distance, position, normal } = this.cast(point, DOWN, depth);
    const isFloor = struck === "geometry" && distance > 0 && normal.y > 0.7;
    return isFloor && this.sees(above(position, 0.1), above(position, 1.9)) ? above(position, 0) : undefined;
  }

  /** Whether there are walls about and room to run, as there are not on a level's roof or under its floor. */
  isInPlay(floor) {
    const sights = [0, 1, 2, 3, 4, 5].map((turn) =>
      this.cast(above(floor, 1.5), [Math.sin(turn), 0, Math.cos(turn)], 30),
    );
    return (
      sights.filter(({ struck }) => struck !== "nothing").length >= 5 && sights.some(({ distance }) => distance > 6)
    );
  }

  /** A place to stand: if one can be found, in play. */
  spawnPoint() {
    const { min, max } = this.bounds;
    for (let attempt = 0; attempt < 100_000; attempt++) {
      const point = new Vector3(this.random(), this.random(), this.random()).multiply(max.clone().sub(min)).add(min);
      const floor = this.floorUnder(above(point, 1), max.y - min.y + 2);
      if (floor && (attempt > 2000 || this.isInPlay(floor))) return floor;
    }
    throw new Error("the level has no floor with room for a 1.9 m bot; is it in metres, with +Y up?");
  }

  /** Runs on, and turns at walls, at drops, and now and then for no reason. */
  step(bot, seconds) {
    const ahead = new Vector3(Math.sin(bot.heading), 0, Math.cos(bot.heading));
    const blocked = [0.6, 1.65].some(
      (height) => this.cast(above(bot.position, height), ahead, 0.6).struck !== "nothing",
    );
    const floor = !blocked && this.floorUnder(above(bot.position, 0.5).addScaledVector(ahead, SPEED * seconds), 1);
    if (floor) bot.position = floor;
    if (!floor || this.random() < seconds) bot.heading = 2 * Math.PI * this.random();
  }
}
