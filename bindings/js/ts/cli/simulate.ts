import { type Command, InvalidArgumentError, Option } from "commander";
import { percent } from "../files/wording.js";
import type { Config } from "../generated/types.js";
import { load } from "../load.js";
import { configOf } from "../net/game.js";
import { usualMovement } from "../simulator/match.js";
import { USUAL_NETWORK } from "../simulator/network.js";
import { simulate, USUAL_ROUND_TRIPS_MS, USUAL_SECONDS } from "../simulator/sweep.js";
import type { WorldOptions } from "../types/api.js";
import type { SweepRow } from "../types/simulator.js";
import { openConfig } from "./files.js";
import { progress, table } from "./output.js";

interface Flags {
  config?: string;
  preset?: WorldOptions["preset"];
  pings: number[];
  jitter: number;
  loss: number;
  movement?: "server" | "client";
  seconds: number;
  seed: number;
  json?: boolean;
}

/** Below this share of confirmed hits, the report says what to change. */
const GOOD_AGREEMENT = 0.99;

function numberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

export function addSimulate(program: Command): void {
  program
    .command("simulate")
    .description("play simulated matches, and say what your settings do to honest players at each ping")
    .option("--config <file>", "a JSON file of settings, which go on top of the preset")
    .addOption(new Option("--preset <name>", "in place of the bare defaults").choices(["ranked", "casual", "roblox"]))
    .option(
      "--pings <ms,...>",
      "the round trips to try",
      (text) => text.split(",").map(numberFrom(0, 5000)),
      USUAL_ROUND_TRIPS_MS,
    )
    .option(
      "--jitter <ms>",
      "the most that is added to each packet's delay",
      numberFrom(0, 5000),
      USUAL_NETWORK.jitterMs,
    )
    .option(
      "--loss <percent>",
      "the packets that are lost",
      (text) => numberFrom(0, 100)(text.replace(/%$/, "")),
      100 * USUAL_NETWORK.loss,
    )
    .addOption(
      new Option("--movement <owner>", "who moves players (default: client for roblox, else server)").choices([
        "server",
        "client",
      ]),
    )
    .option("--seconds <count>", "how long six players play at each ping", numberFrom(1, 1e6), USUAL_SECONDS)
    .option("--seed <number>", "the same seed plays the same matches", numberFrom(0, 2 ** 32), 1)
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const [hitreg, { preset, seconds, seed }] = [await load(), flags];
  const settle = (config: Partial<Config>) => ({
    config,
    inForce: configOf(hitreg, { preset, config, rigs: {}, weapons: {} }),
  });
  const { config, inForce } =
    flags.config === undefined ? settle({}) : openConfig(flags.config, (bytes) => settle(hitreg.parseConfig(bytes)));
  const movement = flags.movement ?? usualMovement(preset);
  const network = { jitterMs: flags.jitter, loss: flags.loss / 100 };
  const options = { preset, config, movement, network, seconds, seed };
  const rows = simulate(hitreg, { ...options, roundTripsMs: flags.pings, onProgress: progress("simulating") });
  if (flags.json) return console.log(JSON.stringify({ ...options, config: inForce, rows }, withoutNoise, 2));
  const settings = [preset ? `the ${preset} preset` : "the bare defaults", flags.config].filter(Boolean).join(" and ");
  console.log(`With ${settings}: six simulated players for ${seconds} s at each ping,`);
  console.log(`${flags.jitter} ms of jitter, ${flags.loss}% loss, and movement on the ${movement}.\n`);
  console.log([report(rows), ...advice(rows, inForce, movement)].join("\n"));
}

function report(rows: SweepRow[]): string {
  const cell = (share: number | null, digits: number): string => (share === null ? "-" : percent(share, digits));
  const cells = rows.map((row) => [
    `${row.roundTripMs} ms`,
    String(row.shots),
    cell(row.agreement, 2),
    cell(row.movedShare, 1),
    cell(row.rejectedShare, 2),
    String(row.lost),
    cell(row.behindCoverShare, 1),
    row.meanRewindMs === null ? "-" : `${Math.round(row.meanRewindMs)} ms`,
    `${row.accused} of ${row.players}`,
  ]);
  return `${table([["ping", "shots", "confirmed", "moved", "rejected", "lost", "behind cover", "rewind", "accused"], ...cells])}

confirmed      of the hits that players saw
moved          shots judged at another time than the player saw
behind cover   hits on someone who, on their own screen, had reached cover`;
}

function advice(rows: SweepRow[], config: Omit<Config, "seed">, movement: string): string[] {
  const lines = rows.flatMap(({ roundTripMs, reasons }) => {
    const counts = Object.entries(reasons).map(([reason, count]) => `${count} ${reason}`);
    return counts.length > 0 ? [`Rejected at ${roundTripMs} ms: ${counts.join(", ")}.`] : [];
  });
  const poor = rows.filter(({ agreement }) => agreement !== null && agreement < GOOD_AGREEMENT);
  const hasMany = (reason: string): boolean =>
    poor.some(({ reasons, shots }) => (reasons[reason] ?? 0) > 0.005 * shots);
  const isLate = poor.some(({ movedShare }) => (movedShare ?? 0) > 0.01);
  const hints: [boolean, string][] = [
    [isLate || hasMany("stale"), "Shots are too old: raise maxRewindMs past the ping, or latencyToleranceMs."],
    [isLate && config.inputDelayMs < 50, "These clients batch their inputs: set inputDelayMs to 50."],
    [
      poor.length > 0 && config.sampling !== "sent",
      'The server tests ticks that clients never drew: set sampling to "sent".',
    ],
    [hasMany("shooterDead"), "Shots fired in life arrive after the death: raise tradeWindowMs."],
    [hasMany("fireRate"), "Shots arrive in bunches: raise burstAllowanceMs."],
    [
      hasMany("originTooFar"),
      `Origins are refused: raise ${movement === "client" ? "originLeadMs" : "originToleranceStuds"}.`,
    ],
  ];
  lines.push(...hints.filter(([holds]) => holds).map(([, hint]) => hint));
  return lines.length > 0 ? ["", ...lines] : [];
}

/** A setting that the core keeps in 32 bits is shown as it was typed. */
function withoutNoise(_: string, value: unknown): unknown {
  const isNarrow = typeof value === "number" && !Number.isInteger(value) && Math.fround(value) === value;
  return isNarrow ? Number(value.toPrecision(7)) : value;
}
