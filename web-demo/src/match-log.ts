// What has happened in a match, as the lists and plots need it.

import type { Id, Verdict, WorldEvent } from "hitreg";

/** How many shots and faults a running match keeps. */
const KEPT = 600;

export interface Shot {
  timeMs: number;
  shooter: Id | undefined;
  /** Whom the client said that it hit. */
  claimed: Id | undefined;
  verdict: Verdict;
  /** Whom it hit, a projectile's later hits included. */
  struck: Id[];
  signals: string[];
  /** Whether its projectiles are still on their way, and what they went on to do. */
  isInFlight?: boolean;
  laterEvents?: WorldEvent[];
  /** Whom it killed. */
  killed?: Id;
  /** Whom a miss came nearest to. */
  aimedAt?: Id;
  /** From a recording: its target had reached cover by the time that it arrived. */
  behindCover?: boolean;
  /** Kept where the match cannot be asked for it later. */
  capture?: Uint8Array<ArrayBuffer>;
  /** From a recording: today's verdict is not the one that it had in the match. */
  differs?: boolean;
  /** Of a loose capture: where it came from, its date, and its verdict in a sentence. */
  file?: string;
  when?: string;
  summary?: string;
}

/** A player's suspicion after each signal. */
export type Scores = { timeMs: number; suspicion: number }[];
export type Fault = Extract<WorldEvent, { type: "movement" }>;

export const targetOf = ({ killed, struck, claimed, aimedAt }: Shot): Id | undefined =>
  killed ?? struck[0] ?? claimed ?? aimedAt;

export function isDisputed({ claimed, struck, verdict }: Shot): boolean {
  return claimed !== undefined && verdict.status !== "deferred" && !struck.includes(claimed);
}

export class MatchLog {
  shots: Shot[] = [];
  readonly scores = new Map<Id, Scores>();
  faults: Fault[] = [];
  shooters = new Set<Id>();
  /** Mistakes in the game's set-up, by kind. A message may hold the game's own names, so it is shown only as text. */
  readonly warnings = new Map<string, string>();
  readonly #byNumber = new Map<number, Shot>();

  add(shot: Omit<Shot, "struck" | "signals">): Shot {
    const whole = { ...shot, struck: [...new Set(shot.verdict.hits.map(({ target }) => target))], signals: [] };
    this.shots.push(whole);
    this.#byNumber.set(shot.verdict.shot, whole);
    if (shot.shooter !== undefined) this.shooters.add(shot.shooter);
    return whole;
  }

  numbered(shot: number): Shot | undefined {
    return this.#byNumber.get(shot);
  }

  /** Returns the shots that have only now had their verdict. */
  note(events: WorldEvent[]): Shot[] {
    const judged: Shot[] = [];
    for (const event of events) {
      const number = event.type === "verdict" ? event.verdict.shot : "shot" in event ? event.shot : undefined;
      const shot = this.#byNumber.get(number ?? 0);
      if (shot && event.type === "verdict")
        judged.push(Object.assign(shot, { verdict: event.verdict, timeMs: event.timeMs }));
      if (event.type === "warning") this.warnings.set(event.warning, event.message);
      if (event.type === "movement") this.faults.push(event);
      if (event.type === "signal") this.#noteScore(event);
      if (shot) noteOutcome(shot, event);
    }
    return judged;
  }

  /** Keeps the latest shots, and as many flagged ones again. */
  trim(): void {
    if (this.faults.length > 2 * KEPT) this.faults = this.faults.slice(-KEPT);
    if (this.shots.length < 2.5 * KEPT) return;
    const [older, latest] = [this.shots.slice(0, -KEPT), this.shots.slice(-KEPT)];
    this.shots = [...older.filter(({ signals }) => signals.length > 0).slice(-KEPT), ...latest];
    this.#byNumber.clear();
    for (const shot of this.shots) this.#byNumber.set(shot.verdict.shot, shot);
  }

  #noteScore({ player, timeMs, suspicion }: Extract<WorldEvent, { type: "signal" }>): void {
    const scores = this.scores.get(player) ?? [];
    if (scores.at(-1)?.timeMs === timeMs) scores.pop();
    this.scores.set(player, scores);
    scores.push({ timeMs, suspicion });
  }
}

function noteOutcome(shot: Shot, event: WorldEvent): void {
  if (event.type === "signal") shot.signals.push(event.signal);
  if (event.type === "kill") shot.killed = event.target;
  if (event.type === "projectile") shot.isInFlight = false;
  if (event.type === "hit" && !shot.struck.includes(event.target)) shot.struck.push(event.target);
  // A hit that no verdict had is a projectile's or a lasting blow's.
  if (event.type === "projectile" || (event.type === "hit" && shot.verdict.hits.length === 0))
    shot.laterEvents = [...(shot.laterEvents ?? []), event];
}
