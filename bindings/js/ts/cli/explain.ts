import { writeFileSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { LimitCode } from "../generated/abi.js";
import { load } from "../load.js";
import type { Hitreg } from "../types/api.js";
import type { Playback, Replay } from "../types/captures.js";
import type { Id } from "../types/definitions.js";
import type { WorldEvent } from "../types/shots.js";
import { kindOf, openConfig, openFile } from "./files.js";
import { printable, table } from "./output.js";

interface Flags {
  shot?: number;
  config?: string;
  save?: string;
  json?: boolean;
}

/** By shot: the events of its projectiles. */
type Endings = Map<number, WorldEvent[]>;

const SOURCES = {
  viewTime: "as the client claimed",
  clientTime: "from the client's fire time",
  predicted: "predicted by the server",
};

function shotNumber(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number, from 1.");
}

export function addExplain(program: Command): void {
  program
    .command("explain")
    .description("say why a captured shot hit, missed or was rejected; for a recording, list its shots")
    .argument("<file>", "a capture or a recording")
    .option("--shot <number>", "explain this shot of a recording", shotNumber)
    .option("--save <file>", "also write that shot's capture to a new file")
    .option("--config <file>", "judge it again, with these settings on top of its own")
    .option("--json", "print the result as JSON")
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const hitreg = await load();
  const config =
    flags.config === undefined ? undefined : openConfig(flags.config, (bytes) => hitreg.parseConfig(bytes));
  const text = openFile(path, LimitCode.recordingBytes, (bytes) => {
    const playback = kindOf(bytes) === "recording" ? hitreg.openRecording(bytes) : undefined;
    if (playback && flags.shot === undefined) {
      if (config || flags.save) throw new Error("is a recording; choose one of its shots with --shot");
      return listShots(hitreg, playback, flags);
    }
    const endings: Endings = new Map();
    const capture = playback ? captureFrom(playback, flags.shot as number, endings) : bytes;
    const replay = hitreg.replay(capture, { config });
    if (flags.shot !== undefined && flags.shot !== replay.verdict.shot)
      throw new Error(`is a capture of shot ${replay.verdict.shot}`);
    if (flags.save !== undefined) writeFileSync(flags.save, capture, { flag: "wx" });
    if (!config) replay.explanation.summary += ending(replay, endings.get(replay.verdict.shot));
    const { scene: _, ...rest } = replay;
    return flags.json ? JSON.stringify(rest, null, 2) : describe(replay, config ? hitreg.replay(capture) : undefined);
  });
  console.log(text);
}

/** Each shot, in the step that gave its last verdict, while it can be captured. `endings` is filled as it goes. */
function* judgedShots(playback: Playback, endings: Endings): Generator<{ shot: number; timeMs: number; shooter?: Id }> {
  for (let step = playback.step(); step; step = playback.step()) {
    for (const event of step.events) {
      if (event.type === "projectile" || (event.type === "hit" && endings.has(event.shot))) {
        endings.set(event.shot, [...(endings.get(event.shot) ?? []), event]);
      }
    }
    for (const { shooter, verdict } of [...step.shots, ...step.events.filter((event) => event.type === "verdict")]) {
      if (verdict.status !== "deferred") yield { shot: verdict.shot, timeMs: step.timeMs, shooter };
    }
  }
}

/** What became of a projectile that its capture leaves in flight. */
function ending({ explanation: { flight, unit } }: Pick<Replay, "explanation">, events: WorldEvent[] = []): string {
  const hits = events.flatMap((event) =>
    event.type === "hit"
      ? [
          `hit ${JSON.stringify(event.target)} ${event.splash ? "by splash" : `in the ${event.zone}`} for ${amount(event.damage)} damage`,
        ]
      : [],
  );
  const [end] = events.filter((event) => event.type === "projectile");
  if (!flight?.inFlight || !end) return "";
  return ` It went on to ${hits.join(", and ") || `hit nobody, and ended after ${amount(end.impact.distance, unit)}`}.`;
}

function captureFrom(playback: Playback, wanted: number, endings: Endings): Uint8Array {
  let capture: Uint8Array | undefined;
  for (const { shot } of judgedShots(playback, endings)) if (shot === wanted) capture = playback.capture(shot);
  return capture ?? playback.capture(wanted);
}

function listShots(hitreg: Hitreg, playback: Playback, { json }: Flags): string {
  const explain = (shot: number): Replay["explanation"] | undefined => {
    try {
      return hitreg.replay(playback.capture(shot)).explanation;
    } catch (error) {
      if ((error as { code?: string }).code !== "notFound") throw error;
      return undefined;
    }
  };
  const endings: Endings = new Map();
  const judged = Array.from(judgedShots(playback, endings), (shot) => ({ ...shot, explanation: explain(shot.shot) }));
  const shots = judged.map(({ explanation, ...shot }) => ({
    ...shot,
    summary: explanation
      ? explanation.summary + ending({ explanation }, endings.get(shot.shot))
      : "Lost in a flood of shots.",
  }));
  const { startMs, endMs, complete } = playback;
  if (json) return JSON.stringify({ startMs, endMs, complete, shots }, null, 2);
  const rows = shots.map(({ shot, timeMs, shooter, summary }) => [
    String(shot),
    `${((timeMs - startMs) / 1000).toFixed(2)} s`,
    printable(shooter ?? "-"),
    printable(summary),
  ]);
  const count = `${shots.length} ${shots.length === 1 ? "shot" : "shots"} in ${((endMs - startMs) / 1000).toFixed(1)} s`;
  const heading = `${count}${complete ? "" : ", where the recording reached its limit"}. Add --shot for one in full.`;
  return rows.length > 0 ? `${heading}\n\n${table([["shot", "time", "shooter", "verdict"], ...rows], 4)}` : heading;
}

const amount = (value: number | undefined, unit = ""): string =>
  value === undefined ? "" : `${Number(value.toFixed(unit === "ms" ? 1 : 3))} ${unit}`.trim();

function describe({ verdict, matches, explanation }: Replay, before: Replay | undefined): string {
  const { summary, shooter, weapon, checks, time, miss, signals, unit } = explanation;
  const lines = [printable(summary)];
  if (before)
    lines.push(matches ? "These settings change nothing." : `In the match: ${printable(before.explanation.summary)}`);
  else if (!matches)
    lines.push("This is not the verdict that it had in the match, which another release gave; --json has both.");
  const by = shooter === undefined ? "" : `, by ${printable(JSON.stringify(shooter))}`;
  lines.push(
    "",
    `Shot ${verdict.shot}${by}${weapon === undefined ? "" : `, with ${printable(JSON.stringify(weapon))}`}.`,
    "",
  );
  const results = { passed: "passed", failed: "FAILED", notReached: "not reached" };
  lines.push(
    table(
      [
        ["check", "result", "measured", "limit"],
        ...checks.map((check) => [
          check.rule,
          results[check.result],
          amount(check.measured, check.unit),
          amount(check.limit, check.unit),
        ]),
      ],
      2,
    ),
  );
  if (time.steps.length > 0) {
    const ago = (timeMs: number): string => amount(time.receivedMs - timeMs, "ms");
    const ping = time.roundTripMs === undefined ? "" : ` The round trip was ${amount(time.roundTripMs, "ms")}.`;
    lines.push(
      "",
      `It asked to look back ${ago(time.requestedMs)} (${SOURCES[time.source]}), and looked back ${ago(time.viewMs)}.${ping}`,
      "",
    );
    const steps = time.steps.map(({ rule, measured, limit, movedMs }) => [
      rule,
      amount(measured, "ms"),
      amount(limit, "ms"),
      movedMs ? amount(movedMs, "ms") : "",
    ]);
    lines.push(table([["time rule", "measured", "limit", "moved it"], ...steps], 1));
  }
  if (miss?.nearest && !miss.ignored) {
    const { hitbox, gap, distance } = miss.nearest;
    const then =
      miss.wouldHitAtMs === undefined
        ? "at no time in the history"
        : `looking back ${amount(time.receivedMs - miss.wouldHitAtMs, "ms")}`;
    lines.push(
      "",
      printable(
        `Nearest: ${JSON.stringify(hitbox)} of ${JSON.stringify(miss.target)}, ${amount(gap, unit)} off the ray and ${amount(distance, unit)} along it. It hits ${then}.`,
      ),
    );
  }
  if (signals.length > 0)
    lines.push(
      "",
      ...signals.map(
        ({ signal, measured, limit }) => `Signal ${signal}: measured ${amount(measured)}, limit ${amount(limit)}.`,
      ),
    );
  return lines.join("\n");
}
