// Writes each target's first inputs, from what the shared scenarios and the tours do: node seeds.mjs FOLDER

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "hitreg";
import { play, scenarios } from "../tests/js/support/scenario.mjs";
import { loadRecorded } from "../tests/js/support/transcript.mjs";
import { witnessed } from "../tests/js/support/witness.mjs";
import { draftCalls, tours, treeOf } from "./tours.mjs";

const LONGEST = 16_384;
const reference = readFileSync(new URL("../pkg/abi/reference.md", import.meta.url), "utf8");
const functions = [...reference.matchAll(/^\| `(hitreg_\w+)`/gm)].map(([, name]) => name);
/** With the low byte of its version first. */
const bodyOf = (file) => Buffer.concat([file.subarray(8, 9), file.subarray(16, -8)]);

let count = 0;
function save(target, bytes) {
  mkdirSync(join(process.argv[2], target), { recursive: true });
  if (bytes.length <= LONGEST) writeFileSync(join(process.argv[2], target, `seed-${count++}`), bytes);
}

function framed(call) {
  const [name, handle, hex] = call.split(" ");
  const [head, input] = [Buffer.alloc(7, functions.indexOf(name)), Buffer.from(hex, "hex")];
  head.writeUInt32LE(Number(handle), 1);
  head.writeUInt16LE(input.length & 0xffff, 5);
  if (name === "hitreg_level_create") save("definitions", input);
  // These begin with a name, or a seed and no preset.
  if (/add_(rig|weapon)/.test(name)) save("definitions", input.subarray(5 + input.readUInt32LE(1)));
  if (name === "hitreg_world_create" && input[8] === 0) save("definitions", input.subarray(9));
  if (name === "hitreg_import_record") save("player_record", input.subarray(4));
  return Buffer.concat([head, input]);
}

const unseeded = new Set(functions);
/** Keeps as many of the first calls as fit. */
function saveCalls(calls) {
  const frames = calls.map(framed);
  let [length, kept] = [0, 0];
  while (kept < frames.length && length + frames[kept].length <= LONGEST) length += frames[kept++].length;
  for (const call of calls.slice(0, kept)) unseeded.delete(call.split(" ")[0]);
  save("calls", Buffer.concat(frames.slice(0, kept)));
}

async function saveCallsOf(use) {
  const { hitreg, transcript } = await loadRecorded();
  use(hitreg);
  saveCalls(transcript.map(({ call }) => call));
}

const { host, captures, matches } = witnessed(await load());
for (const scenario of scenarios) {
  await saveCallsOf((hitreg) => play(hitreg, scenario));
  play(host, scenario);
  save("config", JSON.stringify(scenario.config ?? {}));
}
for (const tour of tours) await saveCallsOf(tour);
saveCalls(draftCalls);
if (unseeded.size > 0) console.warn(`No seed makes these calls: ${[...unseeded].join(", ")}`);
const record = treeOf(JSON.parse(readFileSync(new URL("../tests/fixtures/player-record-v2.json", import.meta.url))));
for (const copies of [1, 4]) save("player_record", Buffer.concat(Array(copies).fill(record)));
for (const { bytes } of captures) save("capture", bodyOf(bytes));
const oldest = new URL("../tests/fixtures/v1/", import.meta.url);
for (const name of readdirSync(oldest).filter((name) => name.endsWith(".hitreg")))
  save(name === "recording.hitreg" ? "recording" : "capture", bodyOf(readFileSync(new URL(name, oldest))));
save("capture", `hitreg-capture(${Buffer.from(captures[0].bytes).toString("base64")})`);
for (const { world, recording } of matches) save("recording", bodyOf(recording ?? world.recording()));
save("config", `// Every setting.\n${JSON.stringify(host.createWorld().config())}`);
