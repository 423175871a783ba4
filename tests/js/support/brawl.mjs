// A seeded match that uses every kind of shape, pose and weapon, honestly and not.

import { seeded, unit } from "./random.mjs";
import { setUp } from "./scenario.mjs";

const gun = (extras) => ({ damage: 30, range: 80, cooldownMs: 0, ...extras });
const weapons = {
  fan: gun({ spread: { pattern: "horizontal", count: 5, degrees: 12 }, muzzleOffset: [0.3, -0.2, -0.5] }),
  cone: gun({ spread: { pattern: "cone", count: 6, degrees: 9 }, zoneRule: "best" }),
  drill: gun({
    cooldownMs: 40,
    radius: 0.4,
    falloff: { start: 5, end: 30, minimum: 0.3 },
    penetration: { materials: { wood: 9 }, players: 2 },
  }),
  sword: gun({ range: 12, melee: { radius: 1, arcDegrees: 60 } }),
  rocket: gun({ projectile: { speed: 90, gravity: 5, drag: 0.3, radius: 0.3, splash: { radius: 5, damage: 20 } } }),
};

function solid(random) {
  const size = random.list(3, 2).map((extent) => extent + 3);
  const shapes = [
    ...["box", "wedge", "cornerWedge"].map((type) => ({ type, size })),
    ...["capsule", "cylinder"].map((type) => ({ type, radius: 1, length: 3 })),
    { type: "sphere", radius: 2 },
    { type: "hull", points: random.list(30, 2) },
  ];
  return { shape: random.pick(shapes), position: random.list(3, 25), rotation: random.list(4, 1), material: "wood" };
}

function pose(random, position) {
  const parts = () =>
    Float32Array.from(
      [0, 1, 2].flatMap(() => [...position.map((at) => at + random.between(-1, 1)), ...random.list(4, 1)]),
    );
  const posture = random.pick([() => ({}), () => ({ stance: "crouch" }), () => ({ parts: parts() })])();
  return { position, rotation: [0, random.between(-1, 1), 0, 1], aim: random.list(3, 1), ...posture };
}

/** Returns every verdict and event. */
export function brawl(hitreg, seed) {
  const random = seeded(seed);
  const meshes = Array.from({ length: 40 }, () => ({
    positions: random.list(27, 2),
    position: random.list(3, 25),
    material: "wood",
  }));
  const level = { meshes, solids: Array.from({ length: 25 }, () => solid(random)) };
  const config = {
    sampling: ["interpolate", "sent", "nearest"][seed % 3],
    mode: "casual",
    hitboxPaddingStuds: 0.1,
    maxRaysPerTick: 20,
  };
  const world = setUp(hitreg, { level, config, weapons });
  const places = Array.from({ length: seed === 1 ? 40 : 12 }, () => random.list(3, 15));
  const arsenal = ["rifle", ...Object.keys(weapons)];
  for (const id of places.keys())
    world.addPlayer(id, { rig: "soldier", weapon: arsenal[id % arsenal.length], team: id % 5 });
  world.addSolid("door", solid(random));
  const results = [];
  for (let tick = 0, now = 1e6; tick < 120; tick++, now += random.between(2, 25)) {
    for (const [id, place] of places.entries()) {
      places[id] = place.map((at) => at + random.between(-0.2, 0.2));
      world[world.player(id).alive ? "setPose" : "respawn"](id, pose(random, places[id]));
    }
    world.moveSolid("door", { position: random.list(3, 3), rotation: random.list(4, 1) });
    results.push(...world.tick(now));
    for (const [id, place] of places.entries()) {
      if (random.next() < 0.6) continue;
      const target = Math.floor(random.between(0, places.length));
      const direction = unit(places[target].map((at, axis) => at - place[axis] + random.between(-1.5, 1.5)));
      const viewTimeMs = now - random.between(0, 60);
      const origin = random.next() < 0.1 ? random.list(3, 15) : undefined;
      const extras = random.pick([
        { target },
        { camera: place.map((at) => at + 1) },
        { rays: [{ position: places[target], target }] },
      ]);
      results.push(
        world.fire(id, { sequence: tick, viewTimeMs, origin, direction, ...extras }, { impacts: tick % 2 === 0 }),
      );
      world.raycast({ origin: place, direction, range: 90, timeMs: viewTimeMs, ignore: id });
    }
  }
  return results;
}
