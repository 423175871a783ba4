// The arena's movement, a step at a time.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { load } from "hitreg";
import { readLevel } from "hitreg/gltf";
import { createMovement, EYE_HEIGHT } from "../../examples/arena/dist/shared/movement.js";
import { seeded } from "./support/random.mjs";

const hitreg = await load();
const box = (size, position) => ({ shape: { type: "box", size }, position });
const FLOOR = box([200, 1, 200], [0, -0.5, 0]);

function walkerIn(level, start = { x: 0, y: 0, z: 0 }) {
  const world = hitreg.createWorld({ level: hitreg.createLevel(level) });
  const move = createMovement(world, level);
  let motion = { position: start, velocity: { x: 0, y: 0, z: 0 } };
  const walk = (seconds, input) =>
    Array.from({ length: Math.round(40 * seconds) }, () => {
      motion = move(motion, { forward: 0, right: 0, yawDegrees: 0, pitchDegrees: 0, buttons: 0, ...input }, 0.025);
      return motion.position;
    });
  return { world, walk };
}

const near = (actual, expected, within = 0.02) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual}, not ${expected}`);

test("a runner slides along a wall, and stops in a corner", () => {
  const { walk } = walkerIn({ solids: [FLOOR, box([60, 4, 1], [0, 2, -2.5]), box([1, 4, 60], [-10.5, 2, 0])] });
  const sliding = walk(1.5, { forward: 1, yawDegrees: 45 }).at(-1);
  assert.ok(sliding.x < -4.5, `${sliding.x}`);
  near(sliding.z, -1.65);
  const { x, y, z } = walk(3, { forward: 1, yawDegrees: 45 }).at(-1);
  for (const [actual, expected] of [
    [x, -9.65],
    [y, 0],
    [z, -1.65],
  ])
    near(actual, expected);
});

test("a wall stops a runner in a level with far-off parts, and far from the origin", () => {
  const far = [1e5, -1e5].map((at) => box([1, 1, 1], [at, at, at]));
  for (const x of [0, 8000]) {
    const solids = [box([200, 1, 200], [x, -0.5, 0]), box([1, 4, 20], [x + 5, 2, 0]), ...far];
    near(walkerIn({ solids }, { x, y: 0, z: 0 }).walk(2, { right: 1 }).at(-1).x, x + 4.15);
  }
});

test("stairs are climbed, a ledge is fallen from, and a crate takes a jump", () => {
  const stairs = Array.from({ length: 10 }, (_, step) =>
    box([4, 0.3 * (step + 1), 0.4], [0, 0.15 * (step + 1), -2 - 0.4 * step]),
  );
  const { walk } = walkerIn({ solids: [FLOOR, ...stairs, box([4, 0.9, 4], [0, 0.45, -22])] });
  const heights = walk(5, { forward: 1 }).map(({ y }) => y);
  near(Math.max(...heights), 3);
  assert.ok(heights.filter((y) => y > 0.1 && y < 2.9).length > 30, "the fall takes time");
  near(heights.at(-1), 0);
  walk(0.025, { forward: 1, buttons: 1 });
  near(walk(0.8, { forward: 1 }).at(-1).y, 0.9);
});

test("holding the button jumps a metre again and again, and not under a low ceiling", () => {
  near(
    Math.max(
      ...walkerIn({ solids: [FLOOR] })
        .walk(4, { buttons: 1 })
        .map(({ y }) => y),
    ),
    1.1,
    0.1,
  );
  const heights = walkerIn({ solids: [FLOOR, box([9, 1, 9], [0, 2.8, 0])] })
    .walk(4, { buttons: 1 })
    .map(({ y }) => y);
  near(Math.max(...heights), 0.45);
  near(Math.min(...heights.slice(80)), 0);
});

const path = `${process.env.HITREG_DATA}/zdm2.glb`;

test("in a real level, the eye never passes through a wall or comes near one", {
  skip: !existsSync(path) && "HITREG_DATA has no zdm2.glb",
}, async () => {
  const [level, random] = [await readLevel(path), seeded(3)];
  const { world } = walkerIn(level);
  const cast = (origin, direction, range) => world.raycast({ origin, direction, range, timeMs: 0 });
  const { positions } = level.meshes.reduce((most, mesh) =>
    mesh.positions.length > most.positions.length ? mesh : most,
  );
  const spots = Array.from({ length: 400 }, () => 3 * Math.floor((random.next() * positions.length) / 3))
    .map((at) => cast([positions[at] + 0.7, positions[at + 1] + 1, positions[at + 2] + 0.7], [0, -1, 0], 3))
    .filter(
      ({ struck, normal, position }) =>
        struck === "geometry" &&
        normal.y > 0.9 &&
        cast({ ...position, y: position.y + 0.1 }, [0, 1, 0], 2.5).struck === "nothing",
    );
  let metres = 0;
  for (const { position } of spots.slice(0, 6)) {
    const { walk } = walkerIn(level, position);
    walk(0.5, {});
    const places = Array.from({ length: 60 }, () =>
      walk(0.5, { forward: 1, yawDegrees: random.between(0, 360), buttons: Number(random.next() < 0.3) }),
    ).flat();
    const eyes = places.map(({ x, y, z }) => [x, y + EYE_HEIGHT, z]);
    for (const [at, eye] of eyes.slice(1).entries()) {
      const step = eye.map((value, axis) => value - eyes[at][axis]);
      metres += Math.hypot(step[0], step[2]);
      if (Math.hypot(...step) > 1e-4)
        assert.equal(cast(eyes[at], step, Math.hypot(...step)).struck, "nothing", `through a wall at ${eye}`);
      assert.equal(cast(eye, random.list(3, 1), 0.09).struck, "nothing", `beside a wall at ${eye}`);
    }
  }
  assert.ok(metres > 400, `they ran ${metres} m`);
});
