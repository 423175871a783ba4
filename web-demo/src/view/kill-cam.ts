// One shot in slow motion: from the shooter's eyes with the crosshair's path, and beside that from the victim's.

import type { Id, LevelDef, Replay } from "hitreg";
import { type Drawing, drawCapture, drawLevel, drawScene } from "hitreg/three";
import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { byId, setText, svg } from "../dom.js";
import { type Shot, targetOf } from "../match-log.js";
import type { Source } from "../sources/source.js";
import { amount, nameOf } from "../wording.js";
import { depthRange, zoomOn } from "./camera.js";
import { Clip } from "./clip.js";
import { createScene, isMisplaced, NOBODY, openRenderer, point, studLength } from "./stage.js";

const [BEFORE_MS, AFTER_MS, SPEED] = [1500, 300, 0.4];
const PATH_TICKS = 40;

interface Showing {
  replay: Replay;
  clip: Clip;
  shooter: Id;
  victim: Id | undefined;
  level: Drawing;
  /** The rays, and the target where the server tested them. */
  shot: Drawing;
  /** How far behind the present each of the two drew the others. */
  delaysMs: [number, number];
}

export class KillCam {
  readonly #dialog = byId<HTMLDialogElement>("kill-cam");
  readonly #scrub = byId<HTMLInputElement>("kill-scrub");
  readonly #turns = byId<HTMLInputElement>("face-shooter");
  readonly #stage = createScene();
  readonly #players = drawScene(NOBODY, "present");
  readonly #camera = new PerspectiveCamera();
  /** It takes a WebGL context, so it waits for the first shot. */
  #renderer: ReturnType<typeof openRenderer>;
  #showing: Showing | undefined;
  #nowMs = 0;
  #isPlaying = false;

  constructor() {
    this.#stage.scene.add(this.#players);
    this.#scrub.oninput = () => this.#goTo(this.#scrub.valueAsNumber, false);
    this.#turns.onchange = () => this.#draw();
    byId("kill-replay").onclick = () => this.#goTo(Number(this.#scrub.min), true);
    new ResizeObserver(() => this.#draw()).observe(byId("screens"));
  }

  open(source: Source, shot: Shot, replay: Replay): void {
    const { time, summary, shooter } = replay.explanation;
    if (shooter === undefined || !replay.scene.shooter) throw new Error("That shot was too broken to point anywhere.");
    const frames = source.framesBetween?.(time.requestedMs - BEFORE_MS, time.receivedMs + AFTER_MS) ?? [];
    const clip = new Clip(replay, (frames[0]?.timeMs ?? Infinity) <= time.viewMs ? frames : []);
    const target = targetOf(shot) ?? replay.explanation.miss?.target;
    const victim =
      target !== undefined && target !== shooter && clip.figureAt(target, time.receivedMs) ? target : undefined;
    const delaysMs: [number, number] = [
      time.receivedMs - Math.min(time.requestedMs, time.receivedMs),
      delayOf(source, victim, shot, replay),
    ];
    this.#replace({ replay, clip, shooter, victim, delaysMs, ...drawingsOf(replay, source.level) });
    setText(byId("kill-summary"), summary);
    setText(
      byId("shooter-caption"),
      `What ${nameOf(shooter)} saw: the others ${amount(delaysMs[0], "ms")} in the past`,
    );
    setText(byId("victim-caption"), victim === undefined ? "" : `What ${nameOf(victim)} saw`);
    setText(byId("kill-note"), victim === undefined ? "" : noteOf(clip, replay, victim, shot));
    const [from, to] = [
      victim === undefined ? undefined : clip.figureAt(victim, time.receivedMs),
      point(replay.scene.shooter.origin),
    ];
    this.#turns.checked = from !== undefined && from.aim.angleTo(to.sub(from.eye)) > 0.6;
    this.#turns.disabled = victim === undefined;
    const startMs = Math.min(clip.startMs + (frames.length > 0 ? delaysMs[0] : 0), time.receivedMs);
    Object.assign(this.#scrub, { min: `${Math.floor(startMs)}`, max: `${Math.ceil(clip.endMs)}` });
    this.#dialog.showModal();
    this.#goTo(startMs, true);
  }

  /** It stops at the shot, and what follows is there to scrub to. */
  advance(elapsedMs: number): void {
    if (!this.#showing || !this.#isPlaying || !this.#dialog.open) return;
    const [shotMs, nextMs] = [this.#showing.replay.explanation.time.receivedMs, this.#nowMs + SPEED * elapsedMs];
    this.#goTo(Math.min(nextMs, shotMs), nextMs < shotMs);
  }

  #replace(showing: Showing): void {
    for (const drawing of [this.#showing?.level, this.#showing?.shot]) drawing?.dispose();
    this.#renderer ??= openRenderer(byId("eyes"));
    this.#stage.scene.add(showing.level, showing.shot);
    this.#showing = showing;
  }

  #goTo(timeMs: number, isPlaying: boolean): void {
    [this.#nowMs, this.#isPlaying, this.#scrub.value] = [timeMs, isPlaying, `${timeMs}`];
    this.#draw();
  }

  #draw(): void {
    const [showing, { clientWidth, clientHeight: height }] = [this.#showing, byId("screens")];
    if (!showing || clientWidth === 0) return;
    const { replay, clip, shooter, victim } = showing;
    const [fired, sinceMs] = [replay.scene.shooter, Math.round(this.#nowMs - replay.explanation.time.receivedMs)];
    const [width, own] = [
      victim === undefined ? clientWidth : clientWidth / 2 - 2,
      clip.figureAt(shooter, this.#nowMs),
    ];
    setText(
      byId("kill-clock"),
      sinceMs === 0 ? "The shot" : `${Math.abs(sinceMs)} ms ${sinceMs < 0 ? "before" : "after"} the shot`,
    );
    this.#renderer?.setSize(clientWidth, height, false);
    showing.shot.visible = sinceMs >= 0;
    // At the shot, the view is the one that the client claimed, unless they were not there.
    const isForged = isMisplaced(replay.verdict);
    const eye = own && isForged ? own.eye : point(fired?.camera ?? fired?.origin);
    const view = sinceMs === 0 || !own ? { eye, aim: point(fired?.direction) } : own;
    this.#render(view, {
      x: 0,
      width,
      height,
      viewer: shooter,
      delayMs: showing.delaysMs[0],
      fieldDegrees: zoomOn(replay, 20, 20),
    });
    this.#drawPath([...clip.aimsOf(shooter, this.#nowMs).slice(-PATH_TICKS), view.aim], width, height);
    const other = victim === undefined ? undefined : clip.figureAt(victim, this.#nowMs);
    if (!other) return;
    if (this.#turns.checked) other.aim = view.eye.clone().sub(other.eye);
    this.#render(other, {
      x: clientWidth - width,
      width,
      height,
      viewer: other.id,
      delayMs: showing.delaysMs[1],
      fieldDegrees: 70,
    });
  }

  #render({ eye, aim }: { eye: Vector3; aim: Vector3 }, screen: Screen): void {
    const [{ clip, replay }, camera, { x, width, height }] = [this.#showing as Showing, this.#camera, screen];
    const stud = studLength(replay.config.units);
    drawScene(clip.sceneAt(this.#nowMs - screen.delayMs, screen.viewer), "present", this.#players);
    Object.assign(camera, { fov: screen.fieldDegrees, aspect: width / height, ...depthRange(stud) });
    camera.position.copy(eye);
    camera.lookAt(eye.clone().add(aim));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.#stage.lamp.position.copy(aim).negate();
    this.#renderer?.setViewport(x, 0, width, height);
    this.#renderer?.setScissor(x, 0, width, height);
    this.#renderer?.setScissorTest(true);
    this.#renderer?.render(this.#stage.scene, camera);
  }

  /** A dot for each tick, so that a snap shows as a long gap. */
  #drawPath(aims: Vector3[], width: number, height: number): void {
    const [camera, forward] = [this.#camera, this.#camera.getWorldDirection(new Vector3())];
    const places = aims
      .filter((aim) => aim.dot(forward) > 0.1)
      .map((aim) => aim.clone().multiplyScalar(100).add(camera.position).project(camera))
      .map(({ x, y }) => [((1 + x) * width) / 2, ((1 - y) * height) / 2]);
    byId("crosshair-path").replaceChildren(
      svg(
        "svg",
        { width, height },
        svg("polyline", { points: places.join(" "), fill: "none", stroke: "#56b4e9", "stroke-width": 1.5 }),
        ...places.map(([cx = 0, cy = 0]) => svg("circle", { cx, cy, r: 2.5, fill: "#56b4e9" })),
        svg("circle", { cx: width / 2, cy: height / 2, r: 6, fill: "none", stroke: "white", "stroke-width": 2 }),
      ),
    );
  }
}

interface Screen {
  x: number;
  width: number;
  height: number;
  viewer: Id;
  delayMs: number;
  fieldDegrees: number;
}

function drawingsOf(replay: Replay, level: LevelDef | undefined): Pick<Showing, "level" | "shot"> {
  const shot = drawCapture(replay, { level: false });
  for (const part of shot.children) part.visible = ["rays", "volumes"].includes(part.name);
  return { level: drawLevel(level ?? replay.scene.level), shot };
}

/** By a shot of the victim's own, or else by the settings. */
function delayOf({ log }: Source, victim: Id | undefined, shot: Shot, { config }: Replay): number {
  const own = log.shots.findLast(({ shooter, timeMs, file }) => shooter === victim && timeMs <= shot.timeMs && !file);
  return own ? MathUtils.clamp(own.timeMs - own.verdict.requestedTimeMs, 0, 1000) : config.interpolationDelayMs;
}

function noteOf(clip: Clip, { explanation: { time, unit } }: Replay, victim: Id, { behindCover }: Shot): string {
  const [then, now] = [time.viewMs, time.receivedMs].map((timeMs) => point(clip.figureAt(victim, timeMs)?.eye));
  const moved = `had moved ${amount(then?.distanceTo(point(now)), unit)} since${behindCover ? ", and had reached cover" : ""}`;
  return `The server judged the shot ${amount(time.receivedMs - time.viewMs, "ms")} in the past. When it arrived, ${nameOf(victim)} ${moved}. On their own screen they were further on still, by their ping.`;
}
