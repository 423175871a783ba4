// 1,000 projectiles in flight among 20 players, beside a `raycast` along each one's line.

import { createScene, RANGE, rig, TICK_MS, TICKS } from "./scene.mjs";
import { printTable, race } from "./timing.mjs";

const [PLAYERS, IN_FLIGHT] = [20, 1000];

export function benchProjectiles(hitreg, { level, ground }) {
  const { frames, shots } = createScene(ground, PLAYERS, 4 * IN_FLIGHT);
  const flying = (radius) => {
    const world = hitreg.createWorld({ level, config: { units: "meters" } });
    world.addRig("runner", rig);
    world.addWeapon("bow", {
      damage: 0,
      range: RANGE,
      cooldownMs: 0,
      projectile: { speed: 30, gravity: 9.8, drag: 0.1, radius },
    });
    for (const [id, { position }] of frames[0].entries()) {
      world.addPlayer(id, { rig: "runner", weapon: "bow", npc: true });
      world.setPose(id, { position });
    }
    let [now, next] = [0, 0];
    const tick = () => {
      now += TICK_MS;
      world.tick(now);
    };
    // Those that ended are replaced outside the timed part, which is one tick.
    const prepare = () => {
      for (tick(); world.projectileSteps().length < IN_FLIGHT; tick()) {
        for (let count = 0; count < 100; count++) {
          const { shooter, origin, direction } = shots[next++ % shots.length];
          world.fire(shooter, { sequence: 0, origin, direction });
        }
      }
    };
    for (let warming = 0; warming < 10 * TICKS; warming++) prepare();
    return { world, prepare, run: tick };
  };
  const [thin, thick] = [flying(0), flying(0.1)];
  const rays = shots
    .slice(0, IN_FLIGHT)
    .map(({ shooter, origin, direction }) => ({ origin, direction, range: RANGE, timeMs: 0, ignore: shooter }));
  const times = race([{ run: () => rays.map((ray) => thin.world.raycast(ray)) }, thin, thick]);
  const rows = ["`raycast`", "A projectile's tick", "With a radius of 0.1 m"].map((name, at) => [
    name,
    (times[at] / IN_FLIGHT).toFixed(2),
    (times[at] / times[0]).toFixed(2),
  ]);
  printTable([[`${IN_FLIGHT} or more in flight`, "µs each", "In `raycast`s"], ...rows]);
}
