import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hitregCommand, scratchFolder } from "./support/command.mjs";

test("simulate shows what a short window does at each ping, in a table and as JSON", (context) => {
  const file = join(scratchFolder(context), "game.json");
  writeFileSync(file, '\ufeff{ "hitValidation": { "maxRewindMs": 150, // short\r\n } }');
  const flags = ["simulate", "--preset", "ranked", "--config", file, "--pings", "20,300", "--seconds", "20"];
  assert.match(
    hitregCommand(...flags).stdout,
    /20 ms +\d+ +(100|99)\.\d+%.*300 ms +\d+ +[2-7]\d\.\d+%.*raise maxRewindMs/s,
  );
  const { config, rows } = JSON.parse(hitregCommand(...flags, "--json").stdout);
  assert.deepEqual(
    [config.maxRewindMs, config.seed, rows.map(({ agreement }) => agreement > 0.99)],
    [150, undefined, [true, false]],
  );
});

test("a mistake is named on stderr, with a failing status", (context) => {
  const folder = scratchFolder(context);
  writeFileSync(join(folder, "typo.json"), '{ "maxRewind": 1 }');
  for (const [args, message] of [
    [["--config", join(folder, "typo.json")], /typo\.json: .*maxRewind/],
    [["--config", join(folder, "absent.json")], /absent\.json: there is no such file/],
    [["--config", folder], /is a folder/],
    [["--pings", "20,fast"], /--pings.*number from 0/],
    [["--preset", "arcade"], /ranked, casual, roblox/],
  ]) {
    const { status, stdout, stderr } = hitregCommand("simulate", ...args);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
  }
});
