// `hitreg calibrate`, and what `hitreg explain` says of players.

import assert from "node:assert/strict";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { load } from "hitreg";
import { createMatch } from "hitreg/simulator";
import { hitregCommandIn, scratchFolder } from "./support/command.mjs";
import { mixedLog } from "./support/matches.mjs";
import { staleCapture } from "./support/range.mjs";

const hitreg = await load();
const fileOf = (path) => readFileSync(new URL(path, import.meta.url));
const CHEAT = "\x1b[2Jcheat\n";

function played(options, seconds) {
  const match = createMatch(hitreg, { preset: "ranked", record: true, ...options });
  match.run(1000 * seconds);
  const { world } = match.server;
  const records = match.players.map(({ id }) => world.exportRecord(id));
  // In a real room nearly everyone has left by the end.
  for (const { id } of match.players.slice(0, 2)) match.server.leave(id);
  const recording = world.recording();
  match.dispose();
  return { records, recording };
}

const matches = [1, 2, 3, 4].map((seed) => played({ seed, players: Array(9).fill({ framesPerSecond: 30 }) }, 30));
const honest = matches.flatMap(({ records }) => records);
const fitted = hitreg.calibrate(honest);
const cheated = played({ players: [{ id: CHEAT, device: "mouse", cheat: "silentAim" }, {}, {}] }, 40);
const [suspect] = cheated.records;
const recordFiles = Object.fromEntries(honest.map((record, at) => [`records/${at}.json`, record]));

/** A folder of files, in which the command runs. What is neither text nor bytes is written as JSON. */
function folderOf(context, files) {
  const folder = scratchFolder(context);
  const path = (name) => join(folder, name);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    const isReady = typeof contents === "string" || contents instanceof Uint8Array;
    writeFileSync(path(name), isReady ? contents : JSON.stringify(contents));
  }
  const read = (name) => readFileSync(path(name), "utf8");
  return {
    path,
    read,
    run: (...args) => hitregCommandIn(folder, ...args),
    config: (name) => hitreg.parseConfig(read(name)),
  };
}

test("records are found in every form and folder, once each, and the file holds what the core found", (context) => {
  const [stored, marked, wide, ...listed] = honest;
  const { path, run, config } = folderOf(context, {
    "data/records/ab12.json": { savedMs: 1, by: "session", record: stored },
    "data/monday/late/bom.json": `\ufeff${JSON.stringify(marked, null, 2).replaceAll("\n", "\r\n")}`,
    "data/wide.txt": Buffer.from(`\ufeff${JSON.stringify(wide)}`, "utf16le"),
    "data/captures/1.hitreg": staleCapture(hitreg),
    "list.json": listed,
  });
  symlinkSync(path("data"), path("data/loop"), "junction");
  const { status, stdout, stderr } = run("calibrate", "data", "list.json", "data/wide.txt");
  assert.deepEqual([status, stderr, config("calibration.json")], [0, "", fitted]);
  assert.match(stdout, /^Read 36 records of [\d,]+ shots, from 4 record files and 0 recordings. Passed over 1 capture/);
  assert.match(stdout, /hits that are headshots +headshotShare +\d+\.\d%.*in review at \d.*to calibration.json/s);
});

test("recordings give the records of those who stayed and those who left, even with the tests off", (context) => {
  const files = Object.fromEntries(matches.map(({ recording }, at) => [`week/${at}.hitreg`, recording]));
  const unwatched = played({ config: { watchAim: false }, players: [{}, {}, {}] }, 10).recording;
  const { run, config } = folderOf(context, { ...files, "unwatched.hitreg": unwatched });
  assert.match(run("calibrate", "week").stdout, /^Read 36 records.* 4 recordings/);
  assert.deepEqual(config("calibration.json"), fitted);
  assert.match(run("calibrate", "unwatched.hitreg").stdout, /^Read 3 records of [1-9]/);
});

test("a player's name cannot make a recording pass for a log, and a log in UTF-16 is passed over", (context) => {
  const { run } = folderOf(context, {
    "match.hitreg": played({ players: [{ id: "hitreg-capture(" }, {}] }, 1).recording,
    "server.log": Buffer.from(`\ufeff${mixedLog(hitreg)}`, "utf16le"),
  });
  const { stdout } = run("calibrate", "match.hitreg", "server.log");
  assert.match(stdout, /^Read 2 records.* 1 recording\. Passed over 1 capture\.\n/);
});

test("each file that cannot be read is named with its cause, and the rest are used", (context) => {
  const bad = {
    "cut.json": [JSON.stringify(suspect).slice(0, 99), /it is not JSON: .* on line 1/],
    "cut.hitreg": [cheated.recording.subarray(0, 999), /cut short/],
    "empty.json": ["", /it is empty/],
    "forged.json": [{ ...suspect, hits: 1e9 }, /record.hits/],
    "newer.json": [{ version: 99, more: 1 }, /newer than this hitreg reads/],
    "other.json": [{ port: 1 }, /it is not a player's record/],
    "second.json": [[suspect, null], /record 2: it is not a player's record/],
  };
  const files = Object.fromEntries(Object.entries(bad).map(([name, [contents]]) => [`records/${name}`, contents]));
  const { run, config } = folderOf(context, { ...recordFiles, ...files });
  const { status, stdout, stderr } = run("calibrate", "records", "absent\x1b");
  assert.deepEqual([status, config("calibration.json")], [0, fitted]);
  assert.match(stdout, /Could not read 8 files/);
  assert.match(stderr, /skipped absent\ufffd: there is no such file/);
  for (const [name, [, cause]] of Object.entries(bad))
    assert.match(stderr.split("\n").find((line) => line.includes(name)) ?? "", cause);
});

test("too few records give the core's message, and nothing is written", (context) => {
  const old = fileOf("../fixtures/player-record-v1.json");
  const { run, path } = folderOf(context, { "few.json": honest.slice(0, 5), "old.json": old });
  const { status, stdout, stderr } = run("calibrate", ".");
  assert.match(stdout, /Left out 1 record of version 1/);
  assert.match(stderr, /^error: records: needs at least \d+ .*5 of these 6/);
  assert.deepEqual([status, readdirSync(path("."))], [1, ["few.json", "old.json"]]);
});

test("a file that exists keeps its other settings, its comments, its link and its permissions", (context) => {
  const before = `{\n  "port": 1, // ours\n  "hitValidation": {\n    "preset": "ranked",\n    "honestAccuracy": 1,\n    "maxRewindMs": 200 // short\n  }\n}\n`;
  const { run, read, config, path } = folderOf(context, { ...recordFiles, "real.json": before });
  chmodSync(path("real.json"), 0o600);
  symlinkSync(path("real.json"), path("game.json"));
  assert.match(run("calibrate", ".", "--out", "game.json").stdout, /kept its other settings.*honestAccuracy was 1/s);
  const after = read("game.json");
  assert.deepEqual(config("game.json"), { ...hitreg.parseConfig(before), ...fitted });
  assert.match(after, /"port": 1, \/\/ ours\n.*"preset": "ranked".*"maxRewindMs": 200 \/\/ short/s);
  assert.deepEqual([lstatSync(path("game.json")).isSymbolicLink(), statSync(path("real.json")).mode & 0o77], [true, 0]);
  assert.deepEqual([run("calibrate", ".", "--out", "game.json").stderr, read("game.json")], ["", after]);
});

test("a test that can no longer be fitted loses its old baseline", (context) => {
  const withoutAim = honest.map((record) => {
    const tallies = record.rates.tallies.map((sum, at) => (at < 6 ? sum : 0));
    return { ...record, rates: { ...record.rates, tallies } };
  });
  const { run, config } = folderOf(context, { "all.json": withoutAim, "calibration.json": fitted });
  assert.match(run("calibrate", "all.json").stdout, /offViewShare +not fitted.*offViewShare was/s);
  assert.ok(fitted.offViewShare && !("offViewShare" in config("calibration.json")));
});

test("--config is copied and left alone, and the shares set the thresholds", (context) => {
  const { run, read, config } = folderOf(context, { ...recordFiles, "game.json": '{ "units": "meters" }' });
  run("calibrate", "records", "--config", "game.json", "--watched-share", "0.001", "--review-share", "0.01%");
  const strict = hitreg.calibrate(honest, { watchedShare: 0.001, reviewShare: 0.0001 });
  assert.deepEqual(
    [config("calibration.json"), read("game.json")],
    [{ units: "meters", ...strict }, '{ "units": "meters" }'],
  );
  assert.ok(strict.reviewEvidence > fitted.reviewEvidence);
});

test("the arena starts on its own file once that is calibrated", async (context) => {
  const { readConfig } = await import("../../examples/arena/dist/server/config.js");
  const { run, path } = folderOf(context, { ...recordFiles, "arena.json": fileOf("../../examples/arena/arena.json") });
  assert.equal(run("calibrate", "records", "--out", "arena.json").status, 0);
  const { ranked, casual } = (await readConfig(hitreg, path("arena.json"))).setup;
  assert.deepEqual([ranked, casual], Array(2).fill({ spawnProtectionMs: 1000, maxSpeedStuds: 25, ...fitted }));
  const { findings } = JSON.parse(run("explain", "records/0.json", "--config", "arena.json", "--json").stdout);
  assert.deepEqual(findings, hitreg.findings(honest[0], { config: fitted }));
});

test("a mistake is named, and no file is changed", (context) => {
  const files = { "notes.txt": "Keep this.", "typo.json": '{ "maxRewind": 1 }' };
  const { run, read, path } = folderOf(context, { ...recordFiles, ...files });
  for (const [flags, message] of [
    [["--out", "notes.txt"], /notes.txt: it is not JSON/],
    [["--out", "typo.json"], /typo.json: .*maxRewind/],
    [["--out", "records/0.json"], /0.json: .*version/],
    [["--out", "records"], /records: it is a folder/],
    [["--out", "absent/game.json"], /game.json: there is no such folder/],
    [["--config", "absent.json"], /absent.json: there is no such file/],
    [["--review-share", "5"], /--review-share.*such as 0.01 or 1%/],
  ]) {
    const { status, stderr } = run("calibrate", "records", ...flags);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual([read("notes.txt"), read("typo.json")], Object.values(files));
  assert.deepEqual(readdirSync(path(".")), ["notes.txt", "records", "typo.json"]);
});

test("a cheat among the records is named, and explain gives their figure beside the honest range", (context) => {
  const old = fileOf("../fixtures/player-record-v1.json");
  const { run, config } = folderOf(context, {
    ...recordFiles,
    "records/cheat.json": { record: suspect },
    "old.json": old,
  });
  assert.match(run("calibrate", "records").stdout, /enough for review in 1 record.*\n.*cheat.json\n/);
  const explain = (...flags) => run("explain", "records/cheat.json", ...flags).stdout;
  const findings = hitreg.findings(suspect, { config: config("calibration.json") });
  const text = explain("--config", "calibration.json");
  assert.match(text, /enough for review.*headshotShare +headshots +\d+% +\d+% to \d+%/s);
  assert.ok(text.includes(findings[0].sentence) && findings.every(({ test }) => text.includes(`\n${test} `)));
  assert.deepEqual(JSON.parse(explain("--config", "calibration.json", "--json")).findings, findings);
  assert.match(explain(), /uncalibrated ranges. Add --config/);
  assert.match(run("explain", "old.json").stdout, /^Stored as review.*3 times/s);
  assert.match(run("explain", "old.json", "--shot", "1").stderr, /old.json: is a player's record/);
});

test("explain names a recording's flagged player, who has left, with shots that it can explain", (context) => {
  const files = { "match.hitreg": cheated.recording, "game.json": fitted };
  const explain = (
    (run) =>
    (...flags) =>
      run("explain", "match.hitreg", ...flags).stdout
  )(folderOf(context, files).run);
  const text = explain("--config", "game.json");
  assert.match(text, /Player ".*cheat.*" is flagged: .*honest players show .* Shots that weigh most: \d+/s);
  assert.doesNotMatch(text.replaceAll("\n", ""), /\p{Cc}/u);
  const { flagged } = JSON.parse(explain("--json"));
  assert.deepEqual(
    flagged.map(({ id }) => id),
    [CHEAT],
  );
  const [{ signal, shots }] = flagged[0].findings;
  assert.match(explain("--shot", `${shots[0]}`), new RegExp(`Signal ${signal}`));
});

test("the guide's commands run", (context) => {
  const { run } = folderOf(context, {
    ...recordFiles,
    "records/suspect.json": suspect,
    "match.hitreg": cheated.recording,
  });
  const commands = [...`${fileOf("../../docs/calibration.md")}`.matchAll(/^npx hitreg ([^#\n]*)/gm)];
  assert.equal(commands.length, 4);
  for (const [line, args] of commands) {
    const { status, stderr } = run(...args.trim().split(" "));
    assert.deepEqual([status, stderr], [0, ""], line);
  }
});
