import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { percent } from "../files/wording.js";
import type { Config } from "../generated/types.js";
import { load } from "../load.js";
import type { Hitreg } from "../types/api.js";
import { ConfigFile } from "./config-file.js";
import { writeWhole } from "./files.js";
import { totalEvidence } from "./findings.js";
import { counted, printable, progress, table } from "./output.js";
import { type Collection, collect } from "./records.js";

interface Flags {
  out: string;
  config?: string;
  watchedShare?: number;
  reviewShare?: number;
  json?: boolean;
}

interface Suspect {
  path: string;
  which?: string;
  evidence: number;
}

const BASELINES = {
  headshotRate: "shots at an enemy that are headshots",
  headshotShare: "hits that are headshots",
  centeredShare: "headshots at the very middle of the head",
  offViewShare: "hits that lie off the path of the view",
  instantShare: "first hits fired as the crosshair arrives",
} as const;
const MOST_SUSPECTS_SHOWN = 10;

function share(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (value >= 1e-6 && value <= 0.5) return value;
  throw new InvalidArgumentError("It must be a share from 0.000001 to 0.5, such as 0.01 or 1%.");
}

export function addCalibrate(program: Command): void {
  program
    .command("calibrate")
    .description("fit the cheat tests to your game's own players, and write the settings to a config file")
    .argument("<paths...>", "players' records and recordings, or folders that hold them")
    .option("--out <file>", "the file to write; one that exists keeps its other settings", "calibration.json")
    .option("--config <file>", "your game's settings, which a new --out file starts as a copy of")
    .option("--watched-share <share>", "of honest players, those who may reach watched (default: 3%)", share)
    .option("--review-share <share>", "those who may reach review (default: 0.5%)", share)
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(paths: string[], { out, config, watchedShare, reviewShare, json }: Flags): Promise<void> {
  const hitreg = await load();
  // Both are opened first, so that a mistake in one does not wait for a week of recordings to play.
  const existing = [existsSync(out) ? out : undefined, config].filter((path) => path !== undefined);
  const [file = new ConfigFile(hitreg)] = existing.map((path) => ConfigFile.open(hitreg, path));
  const all = collect(hitreg, paths, existing, progress("reading"));
  for (const problem of all.problems) console.error(`skipped ${printable(problem)}`);
  if (!json) console.log(describeInput(all));

  const records = all.found.map(({ record }) => record);
  const found = hitreg.calibrate(records, { watchedShare, reviewShare });
  // The thresholds were found without the tests that could not be fitted, so an older baseline of one must go.
  const unfitted = Object.keys(BASELINES).map((key) => [key, found[key as keyof Config] ?? undefined]);
  const settings: Partial<Config> = { ...found, ...Object.fromEntries(unfitted) };
  const text = file.textWith(settings);
  const suspects = suspectsIn(hitreg, all, new ConfigFile(hitreg, text).settings);
  writeWhole(out, text);

  const { found: _, ...counts } = all;
  if (json)
    return console.log(JSON.stringify({ out, records: records.length, ...counts, settings, suspects }, null, 2));
  const origin = existing[0] === out ? ", and kept its other settings" : config ? `, with the rest of ${config}` : "";
  const written = [printable(`Wrote these settings to ${out}${origin}.`), ...replaced(file.settings, settings)];
  console.log(["", describeSettings(settings), "", ...describeSuspects(suspects), "", ...written].join("\n"));
}

/** The records whose evidence is enough for `review` under the new settings, the most first. */
function suspectsIn(hitreg: Hitreg, { found }: Collection, config: Partial<Config>): Suspect[] {
  return found
    .map(({ record, ...where }) => ({ ...where, evidence: totalEvidence(hitreg.findings(record, { config })) }))
    .filter(({ evidence }) => evidence >= (config.reviewEvidence as number))
    .sort((a, b) => b.evidence - a.evidence);
}

function describeInput({ found, recordFiles, recordings, captures, problems }: Collection): string {
  const shots = found.reduce((total, { record }) => total + record.shots, 0);
  const old = found.filter(({ record }) => record.version < 2).length;
  const sources = `${counted(recordFiles, "record file")} and ${counted(recordings, "recording")}`;
  return [
    `Read ${counted(found.length, "record")} of ${counted(shots, "shot")}, from ${sources}.`,
    old > 0 && `Left out ${counted(old, "record")} of version 1, which holds nothing to fit.`,
    captures > 0 && `Passed over ${counted(captures, "capture")}.`,
    problems.length > 0 && `Could not read ${counted(problems.length, "file")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeSettings(settings: Partial<Config>): string {
  const rows = Object.entries(BASELINES).map(([key, words]) => {
    const honest = settings[key as keyof typeof BASELINES];
    return [words, key, ...(honest ? [percent(honest.mean, 1), percent(honest.deviation, 1)] : ["not fitted", "-"])];
  });
  const { watchedEvidence = 0, reviewEvidence = 0, honestAccuracy = 0, honestHeadshotShare = 0 } = settings;
  return [
    table([["of your players'", "setting", "mean", "deviation"], ...rows], 2),
    "",
    rows.some((row) => row[3] === "-") &&
      "A test that is not fitted had too few trials, and keeps its cautious default. The last two need `aim` in poses.",
    `A player is watched at ${watchedEvidence.toFixed(1)} of evidence from these tests, and in review at ${reviewEvidence.toFixed(1)}.`,
    `The streak tests allow ${percent(honestAccuracy, 1)} of hard shots to hit, and ${percent(honestHeadshotShare, 1)} of hits to be headshots.`,
  ]
    .filter((line) => line !== false)
    .join("\n");
}

function describeSuspects(suspects: Suspect[]): string[] {
  if (suspects.length === 0) return ["None of these records has the evidence for review."];
  const lines = suspects
    .slice(0, MOST_SUSPECTS_SHOWN)
    .map(({ path, which, evidence }) =>
      printable(`${evidence.toFixed(1).padStart(7)}  ${path}${which ? `, ${which}` : ""}`),
    );
  if (suspects.length > lines.length) lines.push(`There are ${suspects.length - lines.length} more; --json has all.`);
  return [
    `The evidence is enough for review in ${counted(suspects.length, "record")}; hitreg explain says why:`,
    ...lines,
  ];
}

function replaced(before: Partial<Config>, after: Partial<Config>): string[] {
  const changes = (Object.keys(after) as (keyof Config)[])
    .filter((key) => before[key] !== undefined && JSON.stringify(before[key]) !== JSON.stringify(after[key]))
    .map((key) => `  ${key} was ${JSON.stringify(before[key])}`);
  return changes.length > 0 ? ["They replace:", ...changes] : [];
}
