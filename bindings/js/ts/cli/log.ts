// What `explain` says of a log with several captures in it.

import { messageOf } from "../error.js";
import { identityOf, type LoggedCapture, whenOf } from "../files/logs.js";
import type { Config, Replay } from "../generated/types.js";
import type { Hitreg } from "../types/api.js";
import { counted, printable, table } from "./output.js";

interface Log {
  /** Each shot once, where it first stands. */
  found: (LoggedCapture & { replay: Replay })[];
  problems: string[];
}

export function readLog(hitreg: Hitreg, captures: LoggedCapture[]): Log {
  const [found, problems] = [new Map<string, Log["found"][number]>(), [] as string[]];
  for (const logged of captures) {
    try {
      const replay = hitreg.replay(logged.text);
      const identity = identityOf(replay);
      const known = found.get(identity);
      if (!known || replay.explanation.ending) found.set(identity, { ...logged, replay, line: (known ?? logged).line });
    } catch (error) {
      problems.push(`line ${logged.line}: ${messageOf(error)}`);
    }
  }
  return { found: [...found.values()], problems };
}

export function listCaptures(hitreg: Hitreg, { found, problems }: Log, config?: Partial<Config>, json = false): string {
  const captures = found.map(({ line, when, text, replay }) => {
    const { verdict, explanation } = replay;
    const [{ shooter, claimed, miss, signalSentences }, again] = [
      explanation,
      config && hitreg.replay(text, { config }),
    ];
    const isSame = !again || (again.matches && again.conclusive);
    return {
      ...{ line, shot: verdict.shot, when: whenOf(replay, when), shooter },
      target: verdict.hits[0]?.target ?? claimed ?? miss?.target,
      summary: isSame ? explanation.summary : `In the match: ${explanation.summary} Now: ${again.explanation.summary}`,
      signals: signalSentences,
    };
  });
  if (json) return JSON.stringify({ captures, problems }, null, 2);
  const rows = captures.map(({ line, shot, when, shooter, target, summary, signals }) =>
    [line, shot, when, shooter ?? "-", target ?? "-", [summary, ...signals].join(" ")].map(printable),
  );
  return [
    `${counted(captures.length, "capture")}. Add --shot or --line for one in full.`,
    ...problems.map((problem) => printable(`Passed over, on ${problem}`)),
    "",
    table([["line", "shot", "when", "shooter", "target", "verdict"], ...rows], 6),
  ].join("\n");
}

export function chooseCapture({ found }: Log, shot?: number, line?: number): string {
  const chosen = found.filter(
    (one) => (shot ?? one.replay.verdict.shot) === one.replay.verdict.shot && (line ?? one.line) === one.line,
  );
  if (chosen[0] && chosen.length === 1) return chosen[0].text;
  if (chosen.length === 0) throw new Error(`it holds no capture ${shot ? `of shot ${shot}` : `on line ${line}`}`);
  throw new Error(`it holds ${chosen.length} such captures; choose one with ${line ? "--shot" : "--line"}`);
}
