// Seeded cheats play against a live server, and what they got is checked from outside. Each check is then shown to fail
// once a fault is put back. HITREG_ADVERSARY_SEED plays one seed again.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load } from "hitreg";
import { playClaims } from "./support/adversary/claims.mjs";
import { DelayingCheat } from "./support/adversary/delaying.mjs";
import { ForgingCheat } from "./support/adversary/forging.mjs";
import { breaches } from "./support/adversary/invariants.mjs";
import { playWire } from "./support/adversary/wire.mjs";
import { patchedNetcode } from "./support/netcode.mjs";
import { isFoundWithin, seeds } from "./support/seeds.mjs";

const hitreg = await load();
const CHEATS = {
  "sends any claims": (seed, fault) => playClaims(hitreg, seed, fault),
  "forges packets": (seed, fault) => playWire(hitreg, seed, ForgingCheat, fault),
  "holds its packets back": (seed, fault) => playWire(hitreg, seed, DelayingCheat, fault),
};
const [claiming, forging, delaying] = Object.values(CHEATS);
const patching = async (...patch) => ({ netcode: await patchedNetcode(...patch) });

for (const [name, play] of Object.entries(CHEATS)) {
  test(`a cheat that ${name} gains nothing`, () => {
    let [matches, hits, captures] = [0, 0, 0];
    for (const seed of seeds(20, Object.keys(CHEATS).length)) {
      const log = play(seed);
      assert.deepEqual({ seed, ...breaches(log) }, { seed });
      [matches, hits, captures] = [matches + 1, hits + log.hits.length, captures + log.captures];
    }
    if (matches > 1) assert.ok(hits > 2 * matches && captures > hits, `only ${hits} hits and ${captures} captures`);
  });
}

test("a cheat that fires as it spawns, and dashes off, is shown where it fired", async () => {
  const asIfSent = await patching("server/exposure.js", "FIRST_LINE = 2", "FIRST_LINE = 0");
  for (const seed of [614764301, 700010, 700110, 700857]) {
    assert.deepEqual(breaches(forging(seed)), {});
    assert.deepEqual(Object.keys(breaches(forging(seed, asIfSent))), ["exposure"]);
  }
});

test("a shot with no fire time, from a cheat who is dead and reloading, does no more than a whole claim can", () => {
  assert.deepEqual(breaches(claiming(616561475)), {});
});

test("a cheat that steps sideways into a shut door does not take the door with it", () => {
  const world = hitreg.createWorld();
  world.addRig("r6", hitreg.readyRig("r6"));
  world.addWeapon("gun", { damage: 25, range: 300, cooldownMs: 100 });
  world.addPlayer("cheat", { rig: "r6", weapon: "gun" });
  world.addSolid("door", { shape: { type: "box", size: [4, 10, 1] }, position: [0, 5, 0] });
  world.setPose("cheat", { position: [2.6, 3, 1.1] });
  for (let nowMs = 0; nowMs <= 500; nowMs += 20) world.tick(nowMs);
  world.setPose("cheat", { position: [0, 3, 0.4] });
  const claim = { sequence: 1, viewTimeMs: 400, origin: [0, 4.5, 0.4], direction: [0, 0, -1] };
  assert.equal(world.fire("cheat", claim).reason, "originInGeometry");
});

test("whatever a cheat forges, its packets do not depend on where a hidden enemy walks", () => {
  const inboxes = (seed, hideUnseen) =>
    [1, -1].map((way) => forging(seed, { hideUnseen, lurk: (nowMs) => [(way * nowMs) / 100, -80, 0] }).inbox);
  for (const seed of seeds(4, Object.keys(CHEATS).length)) assert.deepEqual(...inboxes(seed, true), `seed ${seed}`);
  assert.notDeepEqual(...inboxes(1, false));
});

/** A fault: each world has these methods in place of its own, and they are given the true world first. */
function overriding(methods) {
  const method = (world, name) => (methods[name] ? methods[name].bind(null, world) : world[name].bind(world));
  return { wrap: (world) => new Proxy(world, { get: method }) };
}

const FAULTS = [
  ["damage", "a bunch of any size may beat the fire rate", claiming, () => ({ config: { burstAllowanceMs: 60_000 } })],
  [
    "damage",
    "a reload takes no time",
    claiming,
    () => overriding({ reload: (world, id) => world.ammo(id) && world.setAmmo(id, { loaded: 5 }) }),
  ],
  ["life", "the dead may fire on", claiming, () => overriding({ kill: () => {} })],
  ["exposure", "an origin may be far from the muzzle", claiming, () => ({ config: { originToleranceStuds: 20 } })],
  ["cover", "the server has no level", claiming, () => ({ hasNoLevel: true })],
  [
    "omission",
    "a claim with no fire time does more damage",
    claiming,
    () =>
      overriding({
        fire: (world, id, claim, options) =>
          world.fire(id, claim, { ...options, damageScale: "clientTimeMs" in claim ? 0.5 : 1 }),
      }),
  ],
  [
    "captures",
    "a capture is of the shot before",
    claiming,
    () => {
      let previous;
      const capture = (world, shot) => {
        const [stale, fresh] = [previous, world.capture(shot)];
        previous = fresh;
        return stale ?? fresh;
      };
      return overriding({ capture });
    },
  ],
  [
    "distance",
    "commands are free",
    forging,
    () => patching("server/playout.js", "const isPaid = this.#savedMs >= COMMAND_MS", "const isPaid = true"),
  ],
  [
    "timePasses",
    "a silent player hangs in the air",
    forging,
    () => patching("server/playout.js", "return isOverdue;", "return false;"),
  ],
  ...[forging, delaying].map((play) => [
    "exposure",
    `a player whose packets are ${play === forging ? "forged" : "held back"} is shown only where a bunch ends`,
    play,
    () => patching("server/server.js", "shown === current ? null : shown", "null"),
  ]),
];

describe("a fault that is put back is found", () => {
  for (const [invariant, name, play, makeFault] of FAULTS) {
    test(`${invariant}: ${name}`, async () => {
      const fault = await makeFault();
      assert.ok(isFoundWithin(20, (seed) => invariant in breaches(play(seed, fault))));
    });
  }
});
