// A short match in the simulator, played twice: on a server that rewinds, and on one that does not.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { load } from "hitreg";
import { createMatch } from "hitreg/simulator";
import { openLevel } from "./levels.mjs";

const SECONDS = 60;
const HONEST = [20, 40, 60, 80, 100, 150, 200, 250].map((roundTripMs) => ({ network: { roundTripMs } }));
const CHEATERS = [
  { id: "moves its muzzle", cheat: "movedOrigin" },
  { id: "snaps its shots onto targets", cheat: "snapAim", device: "mouse" },
];
const NO_REWIND = { maxRewindMs: 0, inputDelayMs: 0, staleShot: "present" };

function play(hitreg, level, config) {
  const match = createMatch(hitreg, { level, preset: "ranked", config, players: [...HONEST, ...CHEATERS] });
  const shots = [...match.run(1000 * SECONDS).shots, ...match.finish().shots];
  const rows = new Map([
    ["hit", 0],
    ["missed", 0],
  ]);
  for (const { verdict } of shots) {
    const row = verdict.reason ? `rejected: ${verdict.reason}` : verdict.hits.length > 0 ? "hit" : "missed";
    rows.set(row, (rows.get(row) ?? 0) + 1);
  }
  const honest = match.players.slice(0, HONEST.length).map(({ tally }) => tally);
  const sum = (key) => honest.reduce((total, tally) => total + tally[key], 0);
  const agreement = `${((100 * sum("confirmed")) / (sum("seen") || 1)).toFixed(1)}%`;
  match.dispose();
  return { rows, agreement, honest, cheaters: match.players.slice(HONEST.length) };
}

function report(matches) {
  const line = (name, cells) => console.log(name.padEnd(34) + cells.map((cell) => String(cell).padStart(16)).join(""));
  line("", ["with rewind", "without rewind"]);
  for (const row of new Set(matches.flatMap(({ rows }) => [...rows.keys()]))) {
    line(
      row,
      matches.map(({ rows }) => rows.get(row) ?? 0),
    );
  }
  line(
    "honest hits on screen confirmed",
    matches.map(({ agreement }) => agreement),
  );
  const [{ honest, cheaters }] = matches;
  const clear = honest.filter(({ standing }) => standing === "clear").length;
  console.log(`\nOf the ${honest.length} honest bots, ${clear} are "clear".`);
  for (const { id, tally } of cheaters) {
    const flagged = tally.reviewedAfter === null ? "" : `, and was flagged after ${tally.reviewedAfter} shots`;
    console.log(`The bot that ${id} stands at "${tally.standing}"${flagged}.`);
  }
}

function offerDebugger(levels) {
  if (!process.stdout.isTTY) {
    return console.log(
      `\nTo watch and play a match in the debugger, run this in a terminal, or: ${["npx hitreg debug", ...levels].join(" ")}`,
    );
  }
  console.log();
  const command = fileURLToPath(new URL("cli.js", import.meta.resolve("hitreg")));
  process.exitCode = spawnSync(process.execPath, [command, "debug", ...levels], { stdio: "inherit" }).status ?? 0;
}

try {
  const { values } = parseArgs({ options: { level: { type: "string" } } });
  const [hitreg, { def, name }] = await Promise.all([load(), openLevel(values.level)]);
  console.log(
    `${HONEST.length + CHEATERS.length} simulated bots for ${SECONDS} s in ${name}, on the ${hitreg.simd ? "SIMD" : "scalar"} build.`,
  );
  console.log("Their pings run from 20 to 250 ms, with 30 ms of jitter and 5% loss.\n");
  report([play(hitreg, def, {}), play(hitreg, def, NO_REWIND)]);
  offerDebugger(values.level === undefined ? [] : [values.level]);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
