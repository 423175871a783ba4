// What `explain` says of one shot.

import { ATTACK_KINDS } from "../files/wording.js";
import type { Replay } from "../generated/types.js";
import { amount, printable, table } from "./output.js";

const SOURCES = {
  viewTime: "as the client claimed",
  clientTime: "from the client's fire time",
  predicted: "predicted by the server",
  seen: "from where the client had drawn someone",
  learnedDelay: "from the delay of their earlier shots",
};

/** `before` is the shot as the match had it, if `replay` is under other settings. */
export function describeShot(replay: Replay, before: Replay | undefined, notes: string[]): string {
  const { verdict, matches, conclusive, explanation } = replay;
  if (!conclusive) return printable(explanation.summary);
  const { summary, shooter, weapon, kind, checks, time, miss, signals, signalSentences, unit } = explanation;
  const lines = [printable(summary)];
  if (before)
    lines.push(matches ? "These settings change nothing." : `In the match: ${printable(before.explanation.summary)}`);
  lines.push(...notes);
  const by = shooter === undefined ? "" : `, by ${printable(JSON.stringify(shooter))}`;
  const using = weapon ? `, with ${printable(JSON.stringify(weapon))}` : "";
  lines.push("", `Shot ${verdict.shot}${kind ? `, ${ATTACK_KINDS[kind]}` : ""}${by}${using}.`);
  const results = { passed: "passed", failed: "FAILED", notReached: "not reached" };
  const rows = checks.map((check) => [
    check.rule,
    results[check.result],
    amount(check.measured, check.unit),
    amount(check.limit, check.unit),
  ]);
  // The host's own attacks are not checked.
  if (rows.length > 0) lines.push("", table([["check", "result", "measured", "limit"], ...rows], 2));
  if (time.steps.length > 0) {
    const ago = (timeMs: number): string => amount(time.receivedMs - timeMs, "ms");
    const ping = time.roundTripMs === undefined ? "" : ` The round trip was ${amount(time.roundTripMs, "ms")}.`;
    lines.push(
      "",
      `It asked to look back ${ago(time.requestedMs)} (${SOURCES[time.inferredFrom ?? time.source]}), and looked back ${ago(time.viewMs)}.${ping}`,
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
    lines.push("", ...signals.map(({ signal }, at) => `Signal ${signal}: ${signalSentences[at]}`));
  return lines.join("\n");
}
