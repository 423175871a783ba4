// The scalar build, which Luau runs, rules things out in doubles before it tests them as the SIMD build does. A mistake in that
// would show only at an edge, so these find edges by bisection.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "hitreg";
import { seeded, unit } from "./support/random.mjs";
import { plus, towards } from "./support/vectors.mjs";

const builds = [await load({ simd: true }), await load({ simd: false })];
const SHAPES = [
  { type: "sphere", radius: 0.3 },
  { type: "capsule", radius: 0.05, length: 2 },
  { type: "box", size: [1, 0.2, 3] },
];
const moved = (point, way, times) => point.map((at, axis) => at + times * way[axis]);

/** Asks both builds at each step from a share that gives something, at 0, towards one that gives nothing, at 1. */
function bisect(worlds, ask, what) {
  let [inside, outside] = [0, 1];
  for (let step = 0; step < 30; step++) {
    const share = 0.5 * (inside + outside);
    const [simd, scalar] = worlds.map((world) => ask(world, share));
    assert.deepEqual(scalar, simd, what);
    if (simd) inside = share;
    else outside = share;
  }
  for (const world of worlds) world.dispose();
  return { inside, outside };
}

function scenes(count) {
  return Array.from({ length: count }, (_, seed) => {
    const random = seeded(seed);
    const centre = random.list(3, random.pick([1, 100, 20_000]));
    // An upright box has its faces on its bounds.
    const rotation = random.pick([[0, 0, 0, 1], random.list(4, 1)]);
    return { seed, random, centre, shape: random.pick(SHAPES), rotation };
  });
}

test("both builds agree on a ray that grazes a hitbox or a solid, near and far", () => {
  let edges = 0;
  for (const { seed, random, centre, shape, rotation } of scenes(300)) {
    const [isSolid, origin] = [seed % 3 === 0, moved(centre, unit(random.list(3, 1)), random.pick([4, 60, 3000]))];
    const [aside, step] = [unit(random.list(3, 1)), random.list(3, 0.05)];
    const worlds = builds.map((hitreg) => {
      const level = hitreg.createLevel({ solids: isSolid ? [{ shape, position: centre, rotation }] : [] });
      const world = hitreg.createWorld({ level, config: { hitboxPaddingStuds: 0 } });
      level.dispose();
      const behind = moved(centre, towards(origin, centre), 10);
      world.addRig("one", {
        eye: [0, 0, 0],
        hitboxes: [{ name: "one", zone: "body", shape: isSolid ? { type: "sphere", radius: 7 } : shape }],
      });
      world.addPlayer(1, { rig: "one" });
      for (const tick of [0, 1]) {
        const position = moved(isSolid ? behind : centre, step, tick);
        world.setPose(1, { position, rotation, parts: seed % 2 ? [...position, ...rotation] : undefined });
        world.tick(16 * tick);
      }
      return world;
    });
    const meets = (world, share) => {
      const direction = towards(origin, moved(centre, aside, 3 * share));
      const hit = world.hitTest({ origin, direction, range: 4000, timeMs: 7 });
      return isSolid ? !hit : hit;
    };
    const { inside, outside } = bisect(worlds, meets, `seed ${seed}`);
    edges += Number(inside > 0 && outside < 1);
  }
  assert.ok(edges > 240, `${edges}`);
});

test("both builds agree on where an origin leaves a solid, which is where a raycast from it does", () => {
  for (const { seed, random, centre, shape, rotation } of scenes(100)) {
    const [way, direction] = [unit(random.list(3, 1)), unit(random.list(3, 1))];
    const worlds = builds.map((hitreg) => {
      const level = hitreg.createLevel({ solids: [{ shape, position: centre, rotation }] });
      const world = hitreg.createWorld({ level });
      level.dispose();
      world.addRig("one", { eye: [0, 0, 0], hitboxes: [{ name: "one", zone: "body", shape }] });
      world.addWeapon("gun", { damage: 1, range: 9, cooldownMs: 0 });
      world.addPlayer(1, { rig: "one", weapon: "gun" });
      world.setPose(1, { position: centre });
      world.tick(0);
      return world;
    });
    let sequence = 0;
    const isEnclosed = (world, share) => {
      const origin = moved(centre, way, 3 * share);
      world.teleport(1, { position: origin });
      world.tick(1000 * ++sequence);
      const { reason } = world.fire(1, { sequence, viewTimeMs: 1000 * sequence, origin, direction });
      const { distance } = world.raycast({ origin, direction, range: 9, timeMs: 0, ignore: 1 });
      assert.equal(reason, distance === 0 ? "originInGeometry" : undefined, `seed ${seed}`);
      return distance === 0;
    };
    const { inside, outside } = bisect(worlds, isEnclosed, `seed ${seed}`);
    assert.ok(inside > 0 && outside < 1, `seed ${seed}`);
  }
});

test("both builds hit a far target on a ray that recoil and a fan have turned from an aim with hardly a frame", () => {
  const weapon = {
    ...{ damage: 1, range: 30_000, cooldownMs: 0 },
    recoil: { steps: [{ yawDegrees: 45 }], resetMs: 300 },
    spread: { pattern: "horizontal", count: 2, degrees: 90 },
  };
  const fire = (hitreg, aim, position) => {
    const world = hitreg.createWorld({ config: { allowRoll: true } });
    world.addRig("ball", {
      eye: [0, 0, 0],
      hitboxes: [{ name: "ball", zone: "body", shape: { type: "sphere", radius: 2 } }],
    });
    world.addWeapon("gun", weapon);
    for (const id of [1, 2]) world.addPlayer(id, { rig: "ball", weapon: "gun" });
    world.setPose(1, { position: [0, 0, 0] });
    if (position) world.setPose(2, { position });
    world.tick(0);
    const verdict = world.fire(1, { sequence: 1, ...aim }, { impacts: true });
    world.dispose();
    return verdict;
  };
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const direction = unit(seed % 2 ? random.list(3, 1) : [random.between(-1e-5, 1e-5), 1, 0]);
    const aim = { direction, up: plus(direction, random.list(3, 2e-5)) };
    const { x, y, z } = fire(builds[0], aim).impacts[0].position;
    const [simd, scalar] = builds.map((hitreg) => fire(hitreg, aim, [x / 2, y / 2, z / 2]));
    assert.equal(simd.hits.length, 1, `seed ${seed}`);
    assert.deepEqual(scalar, simd, `seed ${seed}`);
  }
});
