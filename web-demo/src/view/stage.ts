// What the main view and the kill cam both need in order to draw.

import type { Scene as Snapshot, Vec3Like, Verdict } from "hitreg";
import { Color, DirectionalLight, HemisphereLight, Scene, type Vector3, WebGLRenderer } from "three";
import { vector } from "../../../pkg/js/three/shapes.js";
import { notify } from "../dom.js";

export { studLength } from "../../../pkg/js/net/math.js";

export const NOBODY: Snapshot = { players: [], solids: [], projectiles: [] };

/** Whether a shot was rejected for where it came from. */
export const isMisplaced = ({ reason }: Verdict): boolean =>
  ["originTooFar", "originInGeometry", "cameraTooFar", "cameraBlocked"].includes(reason ?? "");

export const point = (position: Vec3Like = [0, 0, 0]): Vector3 => vector(position);

/** The lamp is to shine from the camera, so that no wall in view is left dark. */
export function createScene(): { scene: Scene; lamp: DirectionalLight } {
  const [scene, sun, lamp] = [new Scene(), new DirectionalLight(0xffffff, 1.1), new DirectionalLight(0xffffff, 1)];
  sun.position.set(2, 5, 3);
  scene.background = new Color(0x11151b);
  return { scene: scene.add(new HemisphereLight(0xffffff, 0x404858, 1.3), sun, lamp), lamp };
}

export function openRenderer(canvas: HTMLCanvasElement): WebGLRenderer | undefined {
  const context = canvas.getContext("webgl2", { antialias: true });
  if (!context) notify("This browser has no WebGL 2, so nothing is drawn. The lists and explanations still work.");
  return context ? new WebGLRenderer({ canvas, context }) : undefined;
}
