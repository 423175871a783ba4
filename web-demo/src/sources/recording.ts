import type { Comparison, Config, Hitreg, Id, LevelDef, Playback, PlayedTick } from "hitreg";
import { progress } from "../dom.js";
import { MatchLog, type Shot } from "../match-log.js";
import { inWords, messageOf, REJUDGED, seconds } from "../wording.js";
import type { Frame, PlayerReport, Source } from "./source.js";

const MOST_NOTES = 10;

/** It is played through once for its shots. After that it is played on, or again from the start, to reach any time. */
export class Recording implements Source {
  readonly title: string;
  readonly log = new MatchLog();
  readonly notes: string[] = [];
  readonly level: LevelDef;
  readonly config: Omit<Config, "seed">;
  readonly startMs: number;
  readonly endMs: number;
  readonly compare: (config: Partial<Config>) => Comparison;
  readonly #open: (config?: Partial<Config>) => Playback;
  /** Each step's time, and the step that gave each shot its verdict. */
  readonly #timesMs: number[] = [];
  readonly #stepOf = new Map<Shot, number>();
  /** As each player left, or as the match ended. */
  #reports: PlayerReport[] = [];
  #playback: Playback;
  #frame: Frame | undefined;
  #step = -1;

  static async open(hitreg: Hitreg, name: string, bytes: Uint8Array): Promise<Recording> {
    const recording = new Recording(hitreg, name, bytes);
    try {
      await recording.#readThrough();
    } catch (error) {
      recording.dispose();
      throw error;
    }
    return recording;
  }

  private constructor(hitreg: Hitreg, name: string, bytes: Uint8Array) {
    this.compare = (config) => hitreg.compareRecording(bytes, config);
    this.#open = (config) => hitreg.openRecording(bytes, { config });
    this.#playback = this.#open();
    ({ level: this.level, config: this.config, startMs: this.startMs, endMs: this.endMs } = this.#playback);
    this.title = this.#playback.complete ? name : `${name}, which stops where it reached the limit on size`;
    if (this.#playback.rejudged) this.notes.push(REJUDGED);
  }

  frameAt(timeMs: number): Frame | undefined {
    const step = this.#timesMs.findLastIndex((stepMs) => stepMs <= timeMs + 0.5);
    if (step < 0) return undefined;
    this.#seek(step);
    const visibleTo = (viewer: Id): Id[] | undefined =>
      step === this.#step ? this.#playback.visibleTo(viewer) : undefined;
    this.#frame ??= { timeMs: this.#timesMs[step] as number, present: this.#playback.scene(), visibleTo };
    return this.#frame;
  }

  framesBetween(fromMs: number, toMs: number): Frame[] {
    return this.#timesMs.flatMap((timeMs) => (timeMs >= fromMs && timeMs <= toMs ? (this.frameAt(timeMs) ?? []) : []));
  }

  captureOf(shot: Shot): Uint8Array<ArrayBuffer> {
    this.#seek(this.#stepOf.get(shot) ?? 0);
    return this.#playback.capture(shot.verdict.shot);
  }

  /** From the match as other settings would have had it, since its own capture may lack the history that they need. */
  captureUnder(config: Partial<Config>, shot: Shot): Uint8Array<ArrayBuffer> {
    const playback = this.#open(config);
    try {
      for (let step = 0; step <= (this.#stepOf.get(shot) ?? 0); step++) playback.step();
      return playback.capture(shot.verdict.shot);
    } finally {
      playback.dispose();
    }
  }

  reports(): PlayerReport[] {
    return this.#reports;
  }

  dispose(): void {
    this.#playback.dispose();
  }

  async #readThrough(): Promise<void> {
    for (let step = this.#playback.step(); step; step = this.#playback.step()) {
      const { timeMs, shots, events } = step;
      this.#step = this.#timesMs.push(timeMs) - 1;
      const arrived = shots.map(({ shooter, target, verdict, fresh, recorded, behindCover }) =>
        this.log.add({
          timeMs,
          shooter,
          claimed: target,
          verdict,
          behindCover,
          differs: (fresh ?? recorded) !== undefined,
        }),
      );
      for (const shot of [...arrived, ...this.log.note(events)]) this.#stepOf.set(shot, this.#step);
      this.#note(step);
      await progress(`Playing ${this.title} through`, (timeMs - this.startMs) / (this.endMs - this.startMs || 1));
    }
    this.#reports = [...new Map(this.#playback.players().map((player) => [player.id, player])).values()];
    const unlisted = this.notes.splice(MOST_NOTES).length;
    if (unlisted > 0) this.notes.push(`There are ${unlisted} more, which hitreg explain --json lists.`);
  }

  #note({ timeMs, shots, failures = [], freshEvents, recordedEvents }: PlayedTick): void {
    const when = seconds(timeMs - this.startMs);
    for (const { call, message } of failures)
      this.notes.push(`${when}: ${inWords(call)} failed in playback: ${messageOf(message)}`);
    for (const { verdict, fresh, recorded } of shots)
      if (fresh ?? recorded) this.notes.push(`${when}: today's verdict on shot ${verdict.shot} is not the match's.`);
    if (freshEvents ?? recordedEvents) this.notes.push(`${when}: today's events are not the match's.`);
  }

  #seek(step: number): void {
    if (step !== this.#step) this.#frame = undefined;
    if (step < this.#step) {
      this.#playback.dispose();
      [this.#playback, this.#step] = [this.#open(), -1];
    }
    for (; this.#step < step; this.#step++) this.#playback.step();
  }
}
