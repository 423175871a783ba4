// The two cameras: one that orbits, and a shooter's eye.

import type { Replay, Vec3 } from "hitreg";
import { MathUtils, type Object3D, PerspectiveCamera, Raycaster, Spherical, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { studLength } from "./stage.js";

const TURN = 0.1;
/** By key: the turn about the vertical, the tilt, and the factor on the distance. */
const KEYS: Record<string, [number, number, number]> = {
  ArrowLeft: [-TURN, 0, 1],
  ArrowRight: [TURN, 0, 1],
  ArrowUp: [0, -TURN, 1],
  ArrowDown: [0, TURN, 1],
  "+": [0, 0, 0.85],
  "=": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

/** How much of the way from a point along an offset is free of the level. */
export function clearShare(from: Vec3, offset: Vector3, level: Object3D | undefined): number {
  level?.updateMatrixWorld();
  const caster = new Raycaster(new Vector3().copy(from), offset.clone().normalize(), 0, offset.length());
  const wall = caster.intersectObjects(level?.children ?? [], false)[0];
  return wall ? (0.9 * wall.distance) / offset.length() : 1;
}

/** How near and how far can be drawn. `stud` is the scale of things. */
export const depthRange = (stud: number) => ({ near: 0.3 * stud, far: 5000 * stud });

/** A field of view that takes in this many studs above and below a shot's target, so that a far one can be made out. */
export function zoomOn({ explanation, scene, config }: Replay, studs: number, leastDegrees: number): number {
  const distance = explanation.miss?.nearest?.distance ?? scene.shooter?.ends[0]?.distance ?? 0;
  const degrees = 2 * MathUtils.radToDeg(Math.atan2(studs * studLength(config.units), distance));
  return MathUtils.clamp(degrees, leastDegrees, 70);
}

export class Cameras {
  readonly orbit = new PerspectiveCamera(50);
  readonly eye = new PerspectiveCamera(70);
  readonly #controls: OrbitControls;

  constructor(canvas: HTMLCanvasElement, moved: () => void) {
    this.#controls = new OrbitControls(this.orbit, canvas);
    this.#controls.addEventListener("change", moved);
    canvas.addEventListener("keydown", (event) => {
      const move = KEYS[event.key];
      if (!move || !this.#controls.enabled || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const { target } = this.#controls;
      const { radius, phi, theta } = new Spherical().setFromVector3(this.orbit.position.clone().sub(target));
      this.look(
        target,
        new Vector3().setFromSpherical(new Spherical(radius * move[2], phi + move[1], theta + move[0]).makeSafe()),
      );
    });
  }

  set orbits(on: boolean) {
    this.#controls.enabled = on;
  }

  fit(aspect: number, stud: number): void {
    for (const camera of [this.orbit, this.eye]) {
      Object.assign(camera, { aspect, ...depthRange(stud) }).updateProjectionMatrix();
    }
  }

  look(target: Vec3, offset: Vector3): void {
    this.#controls.target.copy(target);
    this.orbit.position.copy(target).add(offset);
    this.#controls.update();
  }

  /** From the first of these offsets that the level leaves clear, or else as far along the clearest as it allows. */
  lookClearly(target: Vec3, offsets: Vector3[], level: Object3D | undefined): void {
    let best = { offset: offsets[0] as Vector3, share: 0 };
    for (const offset of offsets) {
      const clear = clearShare(target, offset, level);
      if (clear > best.share) best = { offset, share: clear };
      if (clear === 1) break;
    }
    this.look(target, best.offset.clone().multiplyScalar(Math.max(best.share, 0.2)));
  }

  placeEye(from: Vec3, direction: Vec3, fieldDegrees: number): void {
    this.eye.position.copy(from);
    this.eye.lookAt(new Vector3().copy(from).add(direction));
    Object.assign(this.eye, { fov: fieldDegrees }).updateProjectionMatrix();
  }
}
