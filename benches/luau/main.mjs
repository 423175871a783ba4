// Each Luau back end beside Node and a plain hand-written rewind, on one scene. They take turns.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { load } from "hitreg";
import { inProject, runLuau } from "../../tests/js/support/luau.mjs";
import { printTable } from "../timing.mjs";
import { measureRoblox } from "./roblox.mjs";

const [TURNS, NODE_ROUNDS, LARGE_LEVEL, FRAME_US] = [5, 60, 20_000, 1e6 / 60];
const { values } = parseArgs({ options: { place: { type: "string" }, rig: { type: "string" } } });
const luau = (host, name, ...rest) => JSON.parse(runLuau(host, inProject(`benches/luau/${name}.luau`), ...rest));

async function measureNode({ solids, rig, frames, config, weapon, rewindMs, roundTripMs }) {
  const poses = frames.map(({ poses }) =>
    poses.map(({ root, parts }) => ({
      position: root.slice(0, 3),
      rotation: root.slice(3),
      parts: Float32Array.from(parts.flat()),
    })),
  );
  const began = performance.now();
  const hitreg = await load();
  const world = hitreg.createWorld({ level: hitreg.createLevel({ solids }), preset: "roblox", config });
  world.addRig("r15", rig);
  world.addWeapon("gun", weapon);
  for (const index of frames[0].poses.keys()) {
    world.addPlayer(index + 1, { rig: "r15", weapon: "gun" });
    world.setLatency(index + 1, roundTripMs);
  }
  const best = { shot: Infinity, tick: Infinity };
  let [ticks, sequence] = [0, 0];
  for (let round = 0; round < NODE_ROUNDS; round++) {
    const start = performance.now();
    let shooting = 0;
    [best.accepted, best.hits] = [0, 0];
    for (const [frame, { shots }] of frames.entries()) {
      const nowMs = (++ticks * 1000) / 60;
      for (const [index, pose] of poses[frame].entries()) world.setPose(index + 1, pose);
      world.tick(nowMs);
      shooting -= performance.now();
      for (const { shooter, origin, direction } of shots) {
        const verdict = world.fire(shooter, { sequence: ++sequence, viewTimeMs: nowMs - rewindMs, origin, direction });
        best.accepted += Number(verdict.status === "accepted");
        best.hits += verdict.hits.length;
      }
      shooting += performance.now();
      best.startUp ??= 1000 * (performance.now() - began);
    }
    best.tick = Math.min(best.tick, (1000 * (performance.now() - start)) / frames.length);
    best.shot = Math.min(best.shot, (1000 * shooting) / (frames.length * frames[0].shots.length));
  }
  return best;
}

const scene = luau("bridged", "scene", values.place ?? "", values.rig ?? "");
const folder = mkdtempSync(join(tmpdir(), "hitreg-bench-"));
const file = join(folder, "scene.json");
writeFileSync(file, JSON.stringify(scene));
const contenders = {
  Node: () => measureNode(scene),
  "Luau, bridged": () => luau("bridged", "measure", file),
  "Luau, translated, native": () => luau("native", "measure", file),
  "Luau, translated, interpreted": () => luau("interpreted", "measure", file),
  "Plain Luau rewind, native": () => luau("native", "measure", file, "plain"),
  "Plain Luau rewind, interpreted": () => luau("interpreted", "measure", file, "plain"),
};
const best = {};
for (let turn = 0; turn < TURNS; turn++) {
  for (const [name, measure] of Object.entries(contenders)) {
    const found = await measure();
    best[name] ??= found;
    // Only the first turn starts cold in Node.
    for (const key of ["shot", "tick"]) best[name][key] = Math.min(best[name][key], found[key]);
  }
}
const visibility = ["native", "interpreted"].map((host) => ({ host, ...luau(host, "visibility", file) }));
measureRoblox(file);
rmSync(folder, { recursive: true });

const shotCount = scene.frames.length * scene.frames[0].shots.length;
console.log(`${scene.solids.length} solids; ${best.Node.hits} of ${shotCount} shots hit`);
printTable([
  ["", "µs a shot", "Against Node", "µs a tick", "Of a 60 Hz frame", "Start-up, ms"],
  ...Object.entries(best).map(([name, { shot, tick, startUp, accepted, hits }]) => {
    assert.equal(accepted, shotCount, `${name} rejected shots`);
    assert.ok(
      Math.abs(hits - best.Node.hits) <= (name.startsWith("Plain") ? shotCount / 10 : 0),
      `${name} hit ${hits}`,
    );
    const share = `${((100 * tick) / FRAME_US).toFixed(1)}%`;
    return [
      name,
      shot.toFixed(1),
      `${(shot / best.Node.shot).toFixed(1)}×`,
      tick.toFixed(0),
      share,
      (startUp / 1000).toFixed(0),
    ];
  }),
]);
printTable([
  [`A level of ${LARGE_LEVEL} parts`, "Work in all, s", "Longest between pauses, ms"],
  ...["native", "interpreted"].map((host) => {
    const { whole, longest } = luau(host, "stall", `${LARGE_LEVEL}`);
    return [`Translated, ${host}`, (whole / 1e6).toFixed(1), (longest / 1000).toFixed(0)];
  }),
]);
printTable([
  ["`visibleTo`", "µs a pair of enemies", "In `raycast`s"],
  ...visibility.map(({ host, pair, raycast }) => [`Translated, ${host}`, pair.toFixed(0), (pair / raycast).toFixed(1)]),
]);
