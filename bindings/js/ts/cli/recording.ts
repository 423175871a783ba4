// What `explain` says of a recording.

import { describeComparison, REJUDGED, seconds } from "../files/wording.js";
import type { Comparison, Id, PlaybackFailure, PlayedShot, ShotHit, Verdict, WorldEvent } from "../generated/types.js";
import type { Hitreg, Playback } from "../types/api.js";
import { describeFlagged, flaggedPlayers } from "./findings.js";
import { amount, printable, table } from "./output.js";

const MOST_FAILURES = 10;

type JudgedShot = { shot: number; timeMs: number; shooter?: Id } & Pick<PlayedShot, "fresh" | "recorded">;

/** Plays a recording through, and keeps what is known only at its end. */
export class Playthrough {
  readonly failures: (PlaybackFailure & { timeMs: number })[] = [];
  /** The ticks whose events today are not the match's. */
  readonly differingTicksMs: number[] = [];
  readonly warnings: Extract<WorldEvent, { type: "warning" }>[] = [];
  /** By shot: its hits, and the ends of its projectiles. */
  readonly #endings = new Map<number, WorldEvent[]>();
  /** By shot. A projectile's are not in its verdict. */
  readonly #recordedHits = new Map<number, ShotHit[]>();
  readonly playback: Playback;

  constructor(playback: Playback) {
    this.playback = playback;
  }

  /** Each shot, in the step that gave its last verdict, while it can be captured. */
  *shots(): Generator<JudgedShot & { verdict: Verdict }> {
    for (let step = this.playback.step(); step; step = this.playback.step()) {
      const { timeMs, shots, events, failures = [], freshEvents, recordedEvents } = step;
      for (const failure of failures) this.failures.push({ timeMs, ...failure });
      if (freshEvents ?? recordedEvents) this.differingTicksMs.push(timeMs);
      for (const event of events) {
        if (event.type === "warning") this.warnings.push(event);
        if (event.type === "projectile" || event.type === "hit") {
          this.#endings.set(event.shot, [...(this.#endings.get(event.shot) ?? []), event]);
        }
      }
      for (const event of recordedEvents ?? events) {
        if (event.type === "hit") this.#recordedHits.set(event.shot, [...this.hitsInMatch(event.shot), event]);
      }
      const judged: PlayedShot[] = [...shots, ...events.filter((event) => event.type === "verdict")];
      for (const { shooter, verdict, fresh, recorded } of judged) {
        if (verdict.status !== "deferred") yield { shot: verdict.shot, timeMs, shooter, verdict, fresh, recorded };
      }
    }
  }

  hitsInMatch(shot: number): ShotHit[] {
    return this.#recordedHits.get(shot) ?? [];
  }

  capture(hitreg: Hitreg, wanted: number): Uint8Array {
    let capture: Uint8Array | undefined;
    for (const { shot } of this.shots()) if (shot === wanted) capture = this.playback.capture(shot);
    return this.finished(hitreg, wanted, capture ?? this.playback.capture(wanted));
  }

  /** With what became of a projectile or a blow that the capture leaves under way. */
  finished(hitreg: Hitreg, shot: number, capture: Uint8Array): Uint8Array {
    const isUnderWay = hitreg.replay(capture).explanation.flight?.inFlight;
    return isUnderWay ? hitreg.finishCapture(capture, this.#endings.get(shot) ?? []) : capture;
  }

  /** What a reader must know before they take its verdicts for the match's. */
  notes(): string[] {
    const [first] = this.differingTicksMs;
    const notes = this.playback.rejudged ? [REJUDGED] : [];
    if (first !== undefined)
      notes.push(
        `Today's events differ from the match's in ${count(this.differingTicksMs, "tick")}, from ${this.at(first)}.`,
      );
    for (const { timeMs, call, message } of this.failures.slice(0, MOST_FAILURES))
      notes.push(printable(`By ${this.at(timeMs)}, ${call} failed in playback: ${message}`));
    if (this.failures.length > MOST_FAILURES) notes.push(`${count(this.failures, "call")} failed; --json has all.`);
    for (const { timeMs, warning, message } of this.warnings)
      notes.push(printable(`Warning ${warning}, at ${this.at(timeMs)}: ${message}`));
    return notes;
  }

  at(timeMs: number): string {
    return seconds(timeMs - this.playback.startMs);
  }
}

const count = ({ length }: unknown[], noun: string): string => `${length} ${noun}${length === 1 ? "" : "s"}`;

function outcome({ status, reason }: Verdict, hits: ShotHit[]): string {
  if (status !== "accepted") return reason ? `rejected (${reason})` : status;
  const each = hits.map(({ target, zone, damage }) => `${JSON.stringify(target)} in the ${zone} for ${amount(damage)}`);
  return each.length > 0 ? `hit ${each.join(", ")}` : "no hit";
}

function captureUnlessLost(playback: Playback, shot: number): Uint8Array | undefined {
  try {
    return playback.capture(shot);
  } catch (error) {
    if ((error as { code?: string }).code !== "notFound") throw error;
    return undefined;
  }
}

function describeChanges(play: Playthrough, comparison: Comparison): string[] {
  const rows = (["won", "lost"] as const).flatMap((how) =>
    comparison[how].map(({ shot, timeMs, shooter, target }) => [
      how,
      `${shot}`,
      play.at(timeMs),
      printable(shooter),
      printable(target),
    ]),
  );
  const list = rows.length > 0 ? ["", table([["hit", "shot", "time", "shooter", "target"], ...rows], 5)] : [];
  return ["", ...describeComparison(comparison), ...list];
}

/** `comparison` is for a recording that is judged again under other settings. */
export function listShots(hitreg: Hitreg, play: Playthrough, comparison: Comparison | undefined, json = false): string {
  const judged = Array.from(play.shots(), (shot) => {
    const capture = captureUnlessLost(play.playback, shot.shot);
    const { summary, flight } = capture ? hitreg.replay(capture).explanation : { summary: "Lost in a flood of shots." };
    return { ...shot, summary, unfinished: flight?.inFlight ? capture : undefined };
  });
  const shots = judged.map(({ summary, unfinished, verdict, ...shot }) => {
    const today = unfinished
      ? hitreg.replay(play.finished(hitreg, shot.shot, unfinished)).explanation.summary
      : summary;
    // A capture is always explained by today's rules.
    const inMatch = shot.fresh ? verdict : shot.recorded;
    return {
      ...shot,
      summary: inMatch
        ? `In the match: ${outcome(inMatch, inMatch.hits.length > 0 ? inMatch.hits : play.hitsInMatch(shot.shot))}. Now: ${today}`
        : today,
    };
  });
  const [{ startMs, endMs, complete, rejudged }, { failures, differingTicksMs, warnings }] = [play.playback, play];
  const flagged = flaggedPlayers(play.playback.players());
  if (json)
    return JSON.stringify(
      { startMs, endMs, complete, rejudged, comparison, flagged, shots, failures, differingTicksMs, warnings },
      null,
      2,
    );
  const rows = shots.map(({ shot, timeMs, shooter, summary }) => [
    String(shot),
    play.at(timeMs),
    printable(shooter ?? "-"),
    printable(summary),
  ]);
  const span = `${count(shots, "shot")} in ${((endMs - startMs) / 1000).toFixed(1)} s`;
  const heading = `${span}${complete ? "" : ", where the recording reached its limit"}. Add --shot for one in full.`;
  const changes = comparison ? describeChanges(play, comparison) : [];
  const head = [heading, ...play.notes(), ...changes, ...describeFlagged(flagged)].join("\n");
  return rows.length > 0 ? `${head}\n\n${table([["shot", "time", "shooter", "verdict"], ...rows], 4)}` : head;
}
