// The ABI calls that no scenario makes. Each tour is short enough to be one seed.

import assert from "node:assert/strict";

const rig = { eye: [0, 0, 0], hitboxes: [{ name: "ball", zone: "body", shape: { type: "sphere", radius: 1 } }] };
const recoil = { steps: [{ pitchDegrees: 1 }], resetMs: 300 };
const rocket = { damage: 10, range: 99, cooldownMs: 50, magazine: 2, reloadMs: 90, projectile: { speed: 200 }, recoil };
const solid = { shape: { type: "box", size: [1, 1, 1] }, position: [5, 0, 0] };
const config = { maxRewindMs: 50 };

/** A recorded world in which "A" has just fired shot 1 at "B". */
function duel(hitreg) {
  const world = hitreg.createWorld({ record: true });
  world.addRig("ball", rig);
  world.addWeapon("rocket", rocket);
  for (const id of ["A", "B"]) world.addPlayer(id, { rig: "ball", weapon: "rocket" });
  world.setPoses(["A", "B"], { positions: Float32Array.of(0, 0, 0, 0, 0, -9) });
  world.tick(0);
  world.fire("A", { sequence: 1 });
  return world;
}

function questions(hitreg) {
  const [world, level] = [duel(hitreg), hitreg.createLevel({ solids: [solid] })];
  world.setLevel(level);
  world.captureText(1);
  world.scene(0);
  world.historyBytes();
  world.findings("A");
  const record = world.exportRecord("A");
  hitreg.findings(record, { config });
  assert.throws(() => hitreg.calibrate([record], { watchedShare: 0.05 }), /needs at least/);
  hitreg.parseConfig(JSON.stringify(config));
  hitreg.readyRig("r6");
  hitreg.spreadDirections({ direction: [0, 0, -1] }, { pattern: "cone", count: 3, degrees: 5 });
  hitreg.recoilDirection({ direction: [0, 0, -1] }, recoil.steps[0]);
  world.dispose();
  level.dispose();
}

function captures(hitreg) {
  const world = duel(hitreg);
  const capture = world.capture(1);
  hitreg.replay(hitreg.finishCapture(capture, world.tick(100)), { config });
}

function playbacks(hitreg, options) {
  const playback = hitreg.openRecording(duel(hitreg).recording(), options);
  while (playback.step()) playback.scene();
  playback.capture(1);
  playback.players();
  playback.visibleTo("A");
  playback.dispose();
}

function triggers(hitreg) {
  const trigger = hitreg.createTrigger({ rocket });
  trigger.setWeapon("spare", rocket);
  trigger.equip("rocket", 0);
  trigger.sync(duel(hitreg).weaponStatus("A"), 0, 30);
  for (const sequence of [2, 3, 4]) trigger.pull({ weapon: "rocket", sequence }, 60 * sequence);
  trigger.recoil();
  trigger.dispose();
}

export const tours = [
  questions,
  captures,
  playbacks,
  (hitreg) => playbacks(hitreg, { config }),
  (hitreg) => hitreg.compareRecording(duel(hitreg).recording(), config),
  triggers,
];

const counted = (tag, count, parts) =>
  Buffer.concat([Buffer.of(tag), Buffer.from(Uint32Array.of(count).buffer), ...parts]);

/** The value tree of numbers, texts, lists and objects. */
export function treeOf(value) {
  if (typeof value === "number") return Buffer.concat([Buffer.of(3), Buffer.from(Float64Array.of(value).buffer)]);
  if (typeof value === "string") return counted(4, Buffer.byteLength(value), [Buffer.from(value)]);
  if (Array.isArray(value)) return counted(6, value.length, value.map(treeOf));
  return counted(7, Object.keys(value).length, Object.entries(value).flat().map(treeOf));
}

const FIRST_HANDLE = 1 << 16;
/** Only Luau builds a level in steps, so these are written as a transcript has them. */
export const draftCalls = [
  ["create"],
  ["add_mesh", { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }],
  ["add_solid", solid],
  ...Array(16).fill(["step"]),
  ["dispose"],
].map(([name, input]) => `hitreg_draft_${name} ${FIRST_HANDLE} ${input ? treeOf(input).toString("hex") : ""}`);
