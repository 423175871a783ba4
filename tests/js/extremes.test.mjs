import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "hitreg";
import { seeded } from "./support/random.mjs";

const hitreg = await load();
const { pick, between } = seeded(1);
const size = () => pick([1e-30, 1e-6, 0.01, 1, 1, 3, 3, 50, 1e6]);
const coordinate = () => pick([0, 0, -0, 1, -1, between(-5, 5), between(-5, 5), 1e-20, 999_999]);
const point = () => [coordinate(), coordinate(), coordinate()];
const shape = () =>
  pick([
    { type: "sphere", radius: size() },
    { type: "capsule", radius: size(), length: pick([0, size()]) },
    { type: "box", size: [size(), size(), size()] },
  ]);

function weapon() {
  const splash = { radius: size(), damage: 5, onExpiry: true, hurtsShooter: true };
  const kind = pick([
    { radius: size() },
    { melee: { radius: size(), arcDegrees: pick([0, 360]) } },
    { penetration: { materials: { wood: size() }, players: 3 } },
    { spread: { pattern: "cone", count: 3, degrees: pick([0, 360]) } },
    {
      projectile: {
        speed: size(),
        gravity: coordinate(),
        drag: pick([0, 1e-6, 1000]),
        radius: pick([0, size()]),
        lifetimeMs: pick([1e-9, 100]),
        splash,
      },
    },
  ]);
  return {
    damage: pick([0, 1, 1e15]),
    range: size(),
    cooldownMs: 0,
    falloff: { start: 1, end: 1, minimum: 0 },
    ...kind,
  };
}

function play(world) {
  world.addRig("rig", { eye: [0, 0, 0], hitboxes: [{ name: "a", zone: "body", shape: shape(), position: point() }] });
  world.addWeapon("weapon", weapon());
  world.addSolid(1, { shape: pick([shape(), { type: "cylinder", radius: size(), length: size() }]) });
  world.setWind(point());
  const ids = [0, 1, 2];
  for (const id of ids) world.addPlayer(id, { rig: "rig", weapon: "weapon", npc: id > 0 });
  const results = [];
  for (let sequence = 0, now = pick([0, -50, 1.8e12]); sequence < 8; sequence++, now += pick([0, 1, 16, 300])) {
    for (const id of ids) world[pick(["setPose", "setPose", "respawn"])](id, { position: point() });
    world.moveSolid(1, { position: point() });
    results.push(...world.tick(now), ...world.projectileSteps());
    for (const id of ids) {
      const extras = pick([
        {},
        { target: pick(ids) },
        { camera: point() },
        { rays: [{ position: point(), target: pick(ids) }] },
      ]);
      const direction = pick([
        [0, 0, -1],
        [0, -1, 0],
        [0.6, 0, 0.8],
      ]);
      results.push(
        world.fire(id, { sequence, viewTimeMs: now - between(0, 100), direction, ...extras }, { impacts: true }),
      );
    }
  }
  return results;
}

test("sizes and places at the limits give finite results, never a trap", () => {
  let hits = 0;
  for (let round = 0; round < 600; round++) {
    const level = hitreg.createLevel({
      meshes: [{ positions: Array.from({ length: 45 }, coordinate), material: "wood" }],
    });
    const config = {
      mode: "casual",
      sampling: pick(["sent", "nearest", "interpolate"]),
      hitboxPaddingStuds: 0,
      seed: 1,
    };
    const world = hitreg.createWorld({ level, config });
    const results = play(world);
    assert.deepEqual(JSON.parse(JSON.stringify(results)), results, `round ${round}`);
    hits += results.filter(({ type }) => type === "hit").length;
    world.dispose();
    level.dispose();
  }
  assert.ok(hits > 500, `${hits}`);
});
