import { writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Command, InvalidArgumentError } from "commander";
import { decode } from "../files/json.js";
import { kindOf } from "../files/kinds.js";
import { capturesIn, looksLikeLog } from "../files/logs.js";
import { looksLikeRecord } from "../files/records.js";
import type { Config, Replay } from "../generated/types.js";
import { load } from "../load.js";
import type { Hitreg } from "../types/api.js";
import { ConfigFile } from "./config-file.js";
import { openFile } from "./files.js";
import { explainRecords } from "./findings.js";
import { chooseCapture, listCaptures, readLog } from "./log.js";
import { listShots, Playthrough } from "./recording.js";
import { describeShot } from "./shot.js";

interface Flags {
  shot?: number;
  line?: number;
  config?: string;
  save?: string;
  json?: boolean;
}

const MOST_PROBLEMS = 5;

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number, from 1.");
}

export function addExplain(program: Command): void {
  program
    .command("explain")
    .description(
      "say why a shot hit, missed or was rejected, list the shots of a recording or a log, or explain a player's record",
    )
    .argument("<file>", "a capture, a log with captures in it, a recording or a player's record")
    .option("--shot <number>", "explain this shot of a recording or a log", wholeNumber)
    .option("--line <number>", "explain the capture that starts on this line of a log", wholeNumber)
    .option("--save <file>", "also write that shot's capture, as it was in the match, to a new file")
    .option("--config <file>", "judge it again, with these settings on top of its own")
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const hitreg = await load();
  const file = flags.config === undefined ? undefined : ConfigFile.open(hitreg, flags.config);
  if (file?.mode) console.error(`The settings are those under "${file.mode}".`);
  const config = file?.settings;
  console.log(openFile(path, (bytes) => explain(hitreg, bytes, config, flags)));
}

function explain(hitreg: Hitreg, bytes: Uint8Array, config: Partial<Config> | undefined, flags: Flags): string {
  const [kind, isChosen] = [kindOf(bytes), (flags.shot ?? flags.line) !== undefined];
  if (kind === "recording") return explainRecording(hitreg, bytes, config, flags);
  const logged = kind ? [] : capturesIn(bytes);
  if (logged.length > 1) {
    const log = readLog(hitreg, logged);
    if (log.found.length === 0) throw new Error(log.problems.slice(0, MOST_PROBLEMS).join("; "));
    if (isChosen || flags.save) return explainShot(hitreg, chooseCapture(log, flags.shot, flags.line), config, flags);
    return listCaptures(hitreg, log, config, flags.json);
  }
  if (!kind && !logged[0] && looksLikeLog(bytes))
    throw new Error("is a log with no capture's text in it; open saved captures with `hitreg debug FOLDER`");
  if (flags.line !== undefined && flags.line !== logged[0]?.line)
    throw new Error(`has no capture on line ${flags.line}`);
  if (kind || logged[0]) return explainShot(hitreg, logged[0]?.text ?? bytes, config, flags);
  const text = decode(bytes);
  // The core says why it is no capture.
  if (!looksLikeRecord(text)) return explainShot(hitreg, bytes, config, flags);
  if (isChosen || flags.save) throw new Error("is a player's record, which holds no shots");
  return explainRecords(hitreg, text, config, flags.json);
}

function explainRecording(
  hitreg: Hitreg,
  bytes: Uint8Array,
  config: Partial<Config> | undefined,
  flags: Flags,
): string {
  const { shot } = flags;
  const rejudged = (): Playthrough => new Playthrough(hitreg.openRecording(bytes, { config }));
  if (shot === undefined) {
    if (flags.save ?? flags.line) throw new Error("is a recording; choose one of its shots with --shot");
    const comparison = config && hitreg.compareRecording(bytes, config);
    return listShots(hitreg, rejudged(), comparison, flags.json);
  }
  if (flags.line) throw new Error("is a recording, which has no lines");
  const play = new Playthrough(hitreg.openRecording(bytes));
  const capture = play.capture(hitreg, shot);
  const before = hitreg.replay(capture);
  if (!config) return report(hitreg, capture, before, undefined, flags, play);
  // The whole match is played again, since earlier shots decide who is alive and how much history there is.
  const now = hitreg.replay(rejudged().capture(hitreg, shot));
  const matches = isDeepStrictEqual(now.verdict, before.recorded);
  return report(hitreg, capture, { ...now, recorded: before.recorded, matches }, before, flags, play);
}

function explainShot(
  hitreg: Hitreg,
  capture: Uint8Array | string,
  config: Partial<Config> | undefined,
  flags: Flags,
): string {
  return report(hitreg, capture, hitreg.replay(capture, { config }), config && hitreg.replay(capture), flags);
}

function report(
  hitreg: Hitreg,
  capture: Uint8Array | string,
  replay: Replay,
  before: Replay | undefined,
  flags: Flags,
  play?: Playthrough,
): string {
  if (flags.shot !== undefined && flags.shot !== replay.verdict.shot)
    throw new Error(`is a capture of shot ${replay.verdict.shot}`);
  if (flags.save !== undefined) writeFileSync(flags.save, hitreg.finishCapture(capture), { flag: "wx" });
  const { scene: _, ...rest } = replay;
  if (flags.json)
    return JSON.stringify({ ...rest, rejudged: play?.playback.rejudged, failures: play?.failures }, null, 2);
  return describeShot(replay, before, play?.notes() ?? []);
}
