// Plays a source: keeps its time, and the shot that is chosen, and has the panels and the viewport show them.

import type { Hitreg, Id, Replay } from "hitreg";
import { byId, element, setRows, setText } from "./dom.js";
import type { Fault, Shot } from "./match-log.js";
import { showExplanation, showNoExplanation } from "./panels/explanation.js";
import { showFaults } from "./panels/faults.js";
import { PlayerFilter } from "./panels/player-filter.js";
import { showPlayerPage } from "./panels/player-page.js";
import { showPlots } from "./panels/plots.js";
import { showReview } from "./panels/review.js";
import { ShotList } from "./panels/shots.js";
import { bindTimeline, showTimeline } from "./panels/timeline.js";
import { showWarnings } from "./panels/warnings.js";
import { Captures } from "./sources/captures.js";
import type { Frame, Source } from "./sources/source.js";
import { KillCam } from "./view/kill-cam.js";
import { Viewport } from "./view/viewport.js";
import { reporting } from "./wording.js";

/** A slow machine plays in slow motion rather than in jumps. */
const LONGEST_FRAME_MS = 100;
const PANELS_EVERY_MS = 250;
/** How long a shot stays drawn while the match plays. */
const FLASH_MS = 350;

export class PlaybackController {
  readonly viewport = new Viewport();
  source: Source;
  /** Called when play is interrupted. */
  onPause = (): void => {};
  readonly #hitreg: Hitreg;
  readonly #list = new ShotList((shot) => this.choose(shot));
  readonly #killCam = new KillCam();
  readonly #viewer = new PlayerFilter(byId("viewer"), "Whom a client is sent…");
  #nowMs = 0;
  #zeroMs = 0;
  #isPaused = false;
  #frame: Frame | undefined;
  #chosen: Shot | undefined;
  #flashed: Shot | undefined;
  #panelsDueMs = 0;

  constructor(hitreg: Hitreg) {
    [this.#hitreg, this.source] = [hitreg, new Captures(hitreg)];
    // Before the change, at which the viewport draws again.
    this.#viewer.select.oninput = () => {
      this.viewport.viewer = this.#viewer.chosen;
    };
    bindTimeline({
      toggle: () => (this.#isPaused ? this.#resume(this.#nowMs) : this.#pauseAt(this.#nowMs)),
      step: (ticks) => this.#pauseAt((this.#frame?.timeMs ?? this.#nowMs) + (ticks > 0 ? 1.2 : -0.2) * this.#tickMs()),
      seek: (timeMs) => this.#pauseAt(Math.min(timeMs, this.source.endMs)),
    });
  }

  load(source: Source): void {
    if (source !== this.source) this.source.dispose();
    this.source = source;
    this.#zeroMs = source.startMs;
    byId<HTMLFieldSetElement>("timeline").disabled = source instanceof Captures;
    document.body.classList.toggle("files", source instanceof Captures);
    [this.#viewer.select.hidden, this.viewport.viewer] = [source instanceof Captures, undefined];
    this.#viewer.reset();
    this.viewport.showLevel(source.level, source.config?.units);
    this.#startAt(source.startMs);
    this.advance(0);
    this.#showPanels(true);
    this.viewport.overview();
  }

  /** Goes to the present of a running match, with nothing chosen or filtered. */
  catchUp(): void {
    this.#startAt(this.source.endMs);
  }

  #startAt(timeMs: number): void {
    this.#list.show(this.source.log, this.#zeroMs);
    showNoExplanation();
    this.#resume(timeMs);
  }

  /** A match that has ended starts again. */
  #resume(timeMs: number): void {
    const hasEnded = !this.source.isRunning && timeMs >= this.source.endMs;
    this.#moveTo(hasEnded ? this.source.startMs : timeMs);
    this.#isPaused = false;
  }

  /** `other` is its capture under other settings, to show in place of its own. */
  choose(shot: Shot, other?: Uint8Array<ArrayBuffer>): Promise<void> {
    return reporting(() => {
      const capture = this.#finishedCapture(shot);
      const watch = reporting(() => this.#watch(shot));
      this.#pauseAt(shot.timeMs);
      const draw = (replay: Replay): void => this.viewport.showShot(replay, true);
      showExplanation(this.#hitreg, other ?? capture, { draw, watch }, other && this.#hitreg.replay(capture));
      this.#chosen = shot;
      this.#list.mark(shot);
      this.viewport.closeIn();
    })();
  }

  #finishedCapture(shot: Shot): Uint8Array<ArrayBuffer> {
    const capture = this.source.captureOf(shot);
    return this.#hitreg.finishCapture(capture, shot.isInFlight ? undefined : shot.laterEvents);
  }

  #watch(shot: Shot): void {
    this.#killCam.open(this.source, shot, this.#hitreg.replay(this.#finishedCapture(shot)));
  }

  #showFault({ timeMs, lastGood }: Fault): void {
    this.#pauseAt(timeMs);
    this.viewport.showPlace(lastGood);
  }

  #showPlayer(id: Id): void {
    showPlayerPage(this.source, id, {
      showFlagged: (player) => this.#list.showFlagged(player),
      play: (shot) => this.choose(shot).then(reporting(() => this.#watch(shot))),
    });
  }

  advance(elapsedMs: number): void {
    const { source } = this;
    this.#killCam.advance(Math.min(elapsedMs, LONGEST_FRAME_MS));
    // A recording would be played again from its start for each of the two.
    if (byId<HTMLDialogElement>("kill-cam").open) return;
    if (!this.#isPaused) this.#nowMs += source.isRemote ? elapsedMs : Math.min(elapsedMs, LONGEST_FRAME_MS);
    if (!source.isRunning && this.#nowMs >= source.endMs) [this.#nowMs, this.#isPaused] = [source.endMs, true];
    const frame = source.frameAt(this.#nowMs);
    if (source.isRunning)
      this.#nowMs = Math.max(source.startMs, Math.min(this.#nowMs, source.endMs + LONGEST_FRAME_MS));
    if (frame !== this.#frame) this.viewport.showFrame(frame);
    this.#frame = frame;
    if (!this.#chosen) this.#flash();
    showTimeline([source.startMs, source.endMs], frame?.timeMs ?? this.#nowMs, this.#zeroMs, this.#isPaused);
    this.#panelsDueMs -= elapsedMs;
    if (this.#panelsDueMs <= 0) this.#showPanels();
    this.viewport.render();
  }

  #tickMs(): number {
    return 1000 / (this.source.config?.tickRateHz ?? 60);
  }

  #pauseAt(timeMs: number): void {
    this.#moveTo(timeMs);
    this.#isPaused = true;
    this.onPause();
  }

  #moveTo(timeMs: number): void {
    [this.#nowMs, this.#panelsDueMs] = [Math.max(timeMs, this.source.startMs), 0];
    [this.#chosen, this.#flashed] = [undefined, undefined];
    this.viewport.showShot(undefined, false);
    this.viewport.showPlace(undefined);
  }

  /** Draws the latest shot: through your own eye, only yours. A recording is not played again for it. */
  #flash(): void {
    const [nowMs, eye] = [this.#frame?.timeMs ?? 0, this.viewport.camera === "eye" ? this.#frame?.eye : undefined];
    const isFresh = (shot: Shot | undefined): boolean =>
      shot !== undefined && shot.timeMs <= nowMs && shot.timeMs > nowMs - FLASH_MS;
    const isAtHand = (shot: Shot): boolean =>
      shot.capture !== undefined || (shot.timeMs === nowMs && !this.source.isRunning);
    if (isFresh(this.#flashed) && !this.#isPaused && !eye) return;
    const shot = this.source.log.shots.findLast(
      (shot) => isFresh(shot) && (isAtHand(shot) || shot === this.#flashed) && (!eye || shot.shooter === eye.id),
    );
    if (shot === this.#flashed) return;
    this.#flashed = shot;
    this.viewport.showShot(shot && this.#hitreg.replay(this.source.captureOf(shot)), false);
  }

  #showPanels(isNewSource = false): void {
    const [{ log, config, title, notes = [] }, reports] = [this.source, this.source.reports()];
    this.#panelsDueMs = PANELS_EVERY_MS;
    if (log.shots.length + reports.length > 0 || isNewSource) setText(byId("source"), title);
    setRows(
      byId("notes"),
      notes.map((note) => element("li", {}, note)),
    );
    this.#list.refresh();
    this.#viewer.offer(reports.map(({ id }) => id));
    showWarnings(log);
    if (config) showPlots(log, config, [this.#zeroMs, this.#nowMs], this.#list.shooter ?? this.#frame?.eye?.id);
    showReview(reports, (player) => this.#showPlayer(player), isNewSource);
    showFaults(log, this.#zeroMs, (fault) => this.#showFault(fault), isNewSource);
  }
}
