// Visibility and movement on whole levels, with players who roam them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "hitreg";
import { arena, createMatch } from "hitreg/simulator";
import { Box3, Vector3 } from "three";
import { Ground } from "../../benches/ground.mjs";
import { createTeams, judgeVisibility, roam, TICK_MS } from "../../benches/roaming.mjs";
import { groundOf, levelGeometry } from "../../benches/scene.mjs";
import { realData } from "./support/data.mjs";
import { seeded } from "./support/random.mjs";

const hitreg = await load();
const box = (size, position) => ({ shape: { type: "box", size }, position });

/** Rooms of 8 m with thin walls and doorways, and a flight of steps in each. */
function rooms() {
  const solids = [box([32, 1, 32], [0, -0.5, 0])];
  for (const line of [-16, -8, 0, 8, 16]) {
    for (const along of [-12, -4, 4, 12]) {
      const [length, shift] = Math.abs(line) === 16 ? [8, 0] : [6.4, line % 16 ? 0.8 : -0.8];
      solids.push(box([length, 4, 0.3], [along + shift, 2, line]), box([0.3, 4, length], [line, 2, along - shift]));
      if (line < 16) for (const step of [1, 2, 3]) solids.push(box([4 - step, 0.4 * step, 2], [along, 0, line + 4]));
    }
  }
  const level = hitreg.createLevel({ solids });
  const bounds = new Box3(new Vector3(-15, 0, -15), new Vector3(15, 1, 15));
  return { level, ground: new Ground(hitreg.createWorld({ level }), bounds, seeded(1).next) };
}

function assertFair(site, ticks) {
  const counts = judgeVisibility(hitreg, site, roam(site.ground, 12, ticks), { maxSpeedStuds: 22 });
  const { seen, leftOut, leftOutInOpen, unseen, withheld } = counts;
  assert.ok(
    seen > 500 && leftOutInOpen <= 0.001 * seen && leftOut <= 0.01 * seen && withheld >= 0.8 * unseen,
    JSON.stringify(counts),
  );
}

test("among rooms, nearly all who are seen are sent, and most who are not are withheld", () =>
  assertFair(rooms(), 900));

const zdm2 = await realData("zdm2.glb", (path) => path.endsWith("zdm2.glb"));
test("and so on a real level", { skip: zdm2.skip }, async () =>
  assertFair(groundOf(hitreg, await levelGeometry(zdm2.paths[0])), 900),
);

/** Each player's poses come at 20 Hz, with a stall of 700 ms in every three seconds. */
function faultsOf({ level }, paths) {
  const { world } = createTeams(hitreg, level, paths, { maxSpeedStuds: 22, checkMovement: true });
  const events = paths.flatMap((places, tick) => {
    for (const [id, position] of places.entries())
      if (tick === 0 || (tick % 3 === 0 && (tick + 15 * id) % 180 > 42)) world.setPose(id, { position });
    return world.tick(tick * TICK_MS);
  });
  world.dispose();
  return events.filter(({ type }) => type === "movement");
}

test("a face with an edge of next to no length hides nobody who is beside it", () => {
  const positions = [-13, 0, 0, 13, 0, 0, 1e-6, 12, 0, -1e-6, 12, 0];
  const place = { position: [-4.5, 0, 2.4], rotation: [0, 0.8695319738932993, 0, 0.49387665097392763] };
  const level = hitreg.createLevel({ meshes: [{ positions, indices: [0, 1, 2, 0, 2, 3], ...place }] });
  const world = hitreg.createWorld({ level, config: { maxSpeedStuds: 16, maxCameraDistanceStuds: 0 } });
  world.addRig("r6", hitreg.readyRig("r6"));
  for (const [id, position] of Object.entries({ a: [14, 3, 14.3], b: [-14.3, 3, 3.2] })) {
    world.addPlayer(id, { rig: "r6" });
    world.setPose(id, { position });
  }
  for (let nowMs = 0; nowMs < 2000; nowMs += 50) {
    world.tick(nowMs);
    assert.deepEqual([world.canSee("a", "b"), world.visibleTo("a")], [true, ["a", "b"]]);
  }
});

test("corners, doorways and steps are no fault through stalls, and twice the speed is", () => {
  const site = rooms();
  const paths = roam(site.ground, 12, 3600);
  assert.deepEqual(faultsOf(site, paths), []);
  const hurried = faultsOf(
    site,
    paths.filter((_, tick) => tick % 2 === 0),
  );
  assert.equal(new Set(hurried.map(({ player }) => player)).size, 12);
});

test("nor is a real level", { skip: zdm2.skip }, async () => {
  const site = groundOf(hitreg, await levelGeometry(zdm2.paths[0]));
  assert.deepEqual(faultsOf(site, roam(site.ground, 12, 3600)), []);
});

function played(cheat, checkMovement) {
  const network = { stallsPerMinute: 6 };
  const players = [{ cheat, skill: 0.4 }, { network }, { network }, {}].map((def) => ({ framesPerSecond: 30, ...def }));
  const match = createMatch(hitreg, {
    preset: "roblox",
    level: arena(),
    config: { checkMovement, maxSpeedStuds: 22 },
    players,
  });
  const { events, shots } = match.run(20_000);
  match.dispose();
  const faulty = [...new Set(events.flatMap((event) => (event.type === "movement" ? [event.player] : [])))];
  const ranges = shots
    .flatMap(({ shooter, verdict }) => (shooter === 1 ? verdict.hits : []))
    .map((hit) => hit.distance);
  return { faulty, ranges, tally: match.players[0].tally, reasons: shots.map(({ verdict }) => verdict.reason) };
}

test("a simulated speed hack and a hop are faulted and stopped, and honest players on bad lines are not", () => {
  for (const cheat of ["speedHack", "hop"]) {
    const [free, checked] = [played(cheat, false), played(cheat, true)];
    assert.deepEqual([free.faulty, checked.faulty], [[], [1]], cheat);
    assert.ok(checked.reasons.includes("unreachable"), cheat);
    if (cheat !== "hop") continue;
    assert.ok(free.ranges.filter((range) => range < 3).length > free.ranges.length / 2, `${free.ranges}`);
    assert.ok(checked.tally.hits < 0.6 * free.tally.hits, `${checked.tally.hits}, ${free.tally.hits}`);
  }
});
