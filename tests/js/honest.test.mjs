// The adversary's twin: seeded honest clients, on bad lines and in a game that throws them about, lose no shot and raise
// no signal. HITREG_ADVERSARY_SEED plays one seed again.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load } from "hitreg";
import { playHonestly, TROUBLES } from "./support/honest.mjs";
import { patchedNetcode } from "./support/netcode.mjs";
import { isFoundWithin, seeds } from "./support/seeds.mjs";

const hitreg = await load();

function assertUnharmed(seed, options) {
  const { fired, lost, signals, happened } = playHonestly(hitreg, seed, options);
  assert.ok(fired > 15, `seed ${seed} fired only ${fired} shots`);
  const harm = [...lost, ...signals];
  assert.ok(harm.length === 0, `seed ${seed}: ${harm.join("; ")}. There were ${happened.join(", ")}.`);
}

for (const trouble of TROUBLES) {
  test(`${trouble} cost an honest player nothing`, () => {
    for (const seed of [1, 2, 3, 4]) assertUnharmed(seed, { troubles: [trouble], panelStuds: 8 });
  });
}

test("nor does any mix of them", () => {
  for (const seed of seeds(40)) assertUnharmed(seed);
});

test("a driver whose commands come in a bunch is not inside their own short vehicle", () => {
  for (let seed = 1; seed <= 10; seed++) assertUnharmed(seed, { troubles: ["vehicles", "stalls"], panelStuds: 5 });
});

const patching = async (...patch) => ({ netcode: await patchedNetcode(...patch) });
const uncorrected = () => patching("server/server.js", "this.#misprediction(player, shot, nowMs)", "undefined");
const overtaking = () => patching("server/server.js", "this.#play(player, shot.command)", "");

const FAULTS = [
  ["lost", "knockbacks", "a shot leaves from where its client drew itself", uncorrected],
  ["lost", "teleports", "a shot leaves from where its client drew itself", uncorrected],
  ["lost", "swaps", "a shot overtakes its command", overtaking],
  ["lost", "stances", "a shot overtakes its command", overtaking],
  ["lost", "vehicles", "a shot leaves from where its client drew itself", uncorrected],
  ["lost", "stalls", "no shot may come early", () => ({ config: { burstAllowanceMs: 0 } })],
  ["signals", "pings", "fire times get no slack", () => ({ config: { fireRateSlackMs: 0 } })],
];

describe("a fault that is put back is found", () => {
  for (const [harm, trouble, name, makeFault] of FAULTS) {
    test(`${trouble}: ${name}`, async () => {
      const options = { troubles: [trouble], ...(await makeFault()) };
      assert.ok(isFoundWithin(10, (seed) => playHonestly(hitreg, seed, options)[harm].length > 0));
    });
  }
});
