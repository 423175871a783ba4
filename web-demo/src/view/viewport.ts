// The 3D view: a level, and in it either one frame of a match or one shot.

import type { Config, Figure, Id, LevelDef, Replay, Vec3 } from "hitreg";
import { type Drawing, drawCapture, drawLevel, drawScene } from "hitreg/three";
import { Box3, Euler, Group, MathUtils, type Object3D, Plane, Vector3 } from "three";
import { byId } from "../dom.js";
import type { Frame } from "../sources/source.js";
import { Cameras, clearShare, zoomOn } from "./camera.js";
import { showLabels } from "./labels.js";
import { createScene, isMisplaced, NOBODY, openRenderer, point, studLength } from "./stage.js";

const UP = new Vector3(0, 1, 0);

export class Viewport {
  readonly #canvas = byId<HTMLCanvasElement>("view");
  readonly #renderer = openRenderer(this.#canvas);
  readonly #stage = createScene();
  readonly #scene = this.#stage.scene;
  readonly #cameras = new Cameras(this.#canvas, () => this.#touch());
  readonly #present = drawScene(NOBODY, "present");
  readonly #seen = drawScene(NOBODY, "seen");
  /** Those whom the chosen viewer's client need not be sent, and the last good place of a movement fault. */
  readonly #withheld = Object.assign(drawScene(NOBODY, "seen"), { name: "withheld" });
  readonly #marker = Object.assign(drawScene(NOBODY, "present"), { name: "marker" });
  readonly #match = new Group().add(this.#present, this.#seen, this.#withheld, this.#marker);
  #withheldIds: Id[] = [];
  viewer: Id | undefined;
  #level: Drawing | undefined;
  /** The chosen shot; or, while a match plays, one that has just been fired. */
  #shot: { replay: Replay; drawing: Drawing; isChosen: boolean } | undefined;
  #frame: Frame | undefined;
  /** Such a level is cut away above the players, while the match is watched from outside. */
  #isRoofed = false;
  #stud = 1;
  #isStale = true;

  constructor() {
    this.#scene.add(this.#match);
    new ResizeObserver(() => this.#touch()).observe(byId("stage"));
    byId("stage").addEventListener("change", () => this.showFrame(this.#frame));
  }

  get camera(): string {
    return byId("cameras").querySelector<HTMLInputElement>(":checked")?.value ?? "orbit";
  }

  set camera(name: string) {
    byId("cameras").querySelector<HTMLInputElement>(`[value=${name}]`)?.click();
  }

  showLevel(def: LevelDef | undefined, units: Config["units"] = "studs"): void {
    this.#level?.dispose();
    [this.#level, this.#stud] = [def && drawLevel(def), studLength(units)];
    if (this.#level) this.#scene.add(this.#level);
    this.#touch();
  }

  /** Takes in everyone, from above. */
  overview(): void {
    const places = (this.#frame?.present.players ?? []).map(({ hitboxes }) => point(hitboxes[0]?.position));
    const box =
      places.length > 0 || !this.#level ? new Box3().setFromPoints(places) : new Box3().setFromObject(this.#level);
    const centre = box.getCenter(new Vector3());
    const distance = Math.max(1.15 * box.getSize(new Vector3()).length(), 60 * this.#stud);
    const offset = new Vector3(0.5, 0.9, 0.9).setLength(distance);
    this.#isRoofed = places.filter((place) => clearShare(place, offset, this.#level) < 1).length > places.length / 2;
    this.#cameras.look(centre, this.#isRoofed ? offset.setY(2.5 * offset.y).setLength(1.5 * distance) : offset);
  }

  showFrame(frame: Frame | undefined): void {
    // Through your own eye there is only what your client has, which is what to aim at.
    const players = this.camera === "eye" && frame?.eye ? [] : (frame?.present.players ?? []);
    const visible = this.viewer === undefined ? undefined : frame?.visibleTo?.(this.viewer);
    const withheld = players.filter(({ id }) => visible && id !== this.viewer && !visible.includes(id));
    drawScene(
      { ...(frame?.present ?? NOBODY), players: players.filter((one) => !withheld.includes(one)) },
      "present",
      this.#present,
    );
    drawScene({ ...NOBODY, players: withheld }, "seen", this.#withheld);
    drawScene((visible ? undefined : frame?.seen) ?? NOBODY, "seen", this.#seen);
    this.#withheldIds = withheld.map(({ id }) => id);
    this.#frame = frame;
    this.#touch();
  }

  /** Marks a place and moves in on it, or with none takes the mark away. */
  showPlace(position: Vec3 | undefined): void {
    const volumes = position ? [{ shape: { type: "sphere", radius: 1.5 * this.#stud } as const, position }] : [];
    drawScene({ ...NOBODY, volumes }, "present", this.#marker);
    const offsets = [1, -1].map((side) => new Vector3(side, 1.2, side).setLength(40 * this.#stud));
    if (position) this.#cameras.lookClearly(point(position).addScaledVector(UP, 3 * this.#stud), offsets, this.#level);
    this.#touch();
  }

  showShot(replay: Replay | undefined, isChosen: boolean): void {
    this.#shot?.drawing.dispose();
    this.#shot = replay && { replay, isChosen, drawing: drawCapture(replay, { level: !this.#level }) };
    if (this.#shot) this.#scene.add(this.#shot.drawing);
    if (replay) this.#stud = studLength(replay.config.units);
    this.#touch();
  }

  /** Moves in on where the shot was decided, from beside and behind its line. */
  closeIn(): void {
    const { replay, drawing } = this.#shot ?? {};
    if (!replay) return;
    const { origin = point(), direction = point([0, 0, -1]), ends = [], muzzlePath = [] } = replay.scene.shooter ?? {};
    const isAtMuzzle = isMisplaced(replay.verdict);
    const far =
      replay.explanation.miss?.nearest?.position ??
      replay.verdict.hits[0]?.position ??
      replay.scene.present.volumes?.[0]?.position ??
      ends[0]?.position ??
      replay.scene.present.projectiles.at(-1)?.to;
    const others = isAtMuzzle
      ? muzzlePath
      : this.#players(replay, ["present", "seen"])
          .filter(({ id }) => id === (replay.explanation.miss?.target ?? replay.verdict.hits[0]?.target))
          .map(({ hitboxes }) => hitboxes[0]?.position);
    const box = new Box3().setFromPoints([isAtMuzzle ? origin : (far ?? origin), ...others].map(point));
    const distance = Math.max(17 * this.#stud, 1.7 * box.getSize(new Vector3()).length());
    const back = point(direction)
      .setY(0)
      .negate()
      .add(new Vector3(1e-6, 0, 0))
      .normalize();
    const turns = isAtMuzzle ? [1.2, -1.2, 0.5, -0.5, 2, -2] : [0.45, -0.45, 0.15, -0.15, 1.2, -1.2];
    const offsets = [0.3, 0.9].flatMap((rise) =>
      turns.map((turn) => back.clone().applyAxisAngle(UP, turn).setY(rise).setLength(distance)),
    );
    this.#cameras.lookClearly(box.getCenter(new Vector3()), offsets, this.#level ?? drawing?.getObjectByName("level"));
  }

  /** Draws only if something has changed. */
  render(): void {
    if (!this.#isStale) return;
    const [{ clientWidth: width, clientHeight: height }, cameras] = [byId("stage"), this.#cameras];
    const isEye = this.camera === "eye" && this.#placeEye();
    const [camera, chosen] = [
      isEye ? cameras.eye : cameras.orbit,
      this.#shot?.isChosen ? this.#shot.replay : undefined,
    ];
    cameras.orbits = !isEye;
    cameras.fit(width / height, this.#stud);
    this.#applyLegend(isEye);
    const pixels = new Vector3(width, height).multiplyScalar(Math.min(devicePixelRatio, 2)).floor();
    if (this.#canvas.width !== pixels.x || this.#canvas.height !== pixels.y)
      this.#renderer?.setSize(pixels.x, pixels.y, false);
    const headHeights = (this.#frame?.present.players ?? []).map(({ hitboxes }) => point(hitboxes[0]?.position).y);
    const cutaway = new Plane(
      UP.clone().negate(),
      (headHeights.sort((a, b) => a - b)[headHeights.length >> 1] ?? 0) + 4 * this.#stud,
    );
    if (this.#renderer)
      this.#renderer.clippingPlanes = this.#isRoofed && !isEye && !chosen && headHeights.length > 0 ? [cutaway] : [];
    this.#stage.lamp.position.copy(camera.getWorldDirection(new Vector3()).negate());
    this.#renderer?.render(this.#scene, camera);
    const shooter = chosen?.scene.shooter && !isEye ? [chosen.scene.shooter.figure] : [];
    showLabels(
      chosen ? [...this.#players(chosen, ["rewound"]), ...shooter] : isEye ? [] : (this.#frame?.present.players ?? []),
      camera,
      this.#stud,
      chosen ? [] : this.#withheldIds,
    );
    byId("crosshair").hidden = !isEye;
    this.#isStale = false;
  }

  #players({ scene }: Replay, times: ("present" | "rewound" | "seen")[]): Figure[] {
    return times.flatMap((time) => scene[time].players);
  }

  #applyLegend(isEye: boolean): void {
    const isOn = ({ name }: Object3D): boolean =>
      byId("legend").querySelector<HTMLInputElement>(`[name=${name}]`)?.checked ?? true;
    const isChosen = this.#shot?.isChosen ?? false;
    this.#match.visible = !isChosen;
    for (const part of this.#match.children) part.visible = isOn(part);
    for (const part of this.#shot?.drawing.children ?? []) {
      const isInTheWay = isEye && ["shooter", "origin"].includes(part.name);
      part.visible =
        isOn(part) && !isInTheWay && (isChosen || ["rewound", "rays", "volumes", "trails"].includes(part.name));
    }
  }

  /** False if there is no eye to look from. For a chosen shot it zooms in on the target. */
  #placeEye(): boolean {
    const [shooter, eye] = [this.#shot?.replay.scene.shooter, this.#shot?.isChosen ? undefined : this.#frame?.eye];
    if (eye) {
      const turn = new Euler(MathUtils.degToRad(eye.pitchDegrees), MathUtils.degToRad(eye.yawDegrees), 0, "YXZ");
      this.#cameras.placeEye(eye.position, new Vector3(0, 0, -1).applyEuler(turn), 70);
    } else if (this.#shot && shooter) {
      this.#cameras.placeEye(shooter.camera ?? shooter.origin, shooter.direction, zoomOn(this.#shot.replay, 14, 5));
    }
    return Boolean(eye ?? shooter);
  }

  #touch(): void {
    this.#isStale = true;
  }
}
