// A group that owns what it draws with, and the shapes, rods and balls that go in one.

import {
  type BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Vector3,
} from "three";
import type { Hitbox, Solid, Vec3 } from "../generated/types.js";
import { geometryOf, placed, vector } from "./shapes.js";

/** Edges between faces that are flatter than this are not drawn. */
const CREASE_DEGREES = 10;

/** How a shape is drawn. `ink` is the colour of its edges, which are a cage or else only its sharp ones. */
export interface Style {
  color: number;
  opacity: number;
  glow?: number;
  ink?: number;
  isCage?: boolean;
}

/** A group that owns its geometry and materials. Its lit parts need a light in the scene. */
export class Drawing extends Group {
  readonly #owned = new Map<string, BufferGeometry | Material>();

  /** Frees it, and takes it out of its parent. */
  dispose(): void {
    this.removeFromParent();
    for (const child of [...this.children]) if (child instanceof Drawing) child.dispose();
    for (const thing of this.#owned.values()) thing.dispose();
    this.#owned.clear();
  }

  /** @internal */
  own<T extends BufferGeometry | Material>(make: () => T, key = String(this.#owned.size)): T {
    if (!this.#owned.has(key)) this.#owned.set(key, make());
    return this.#owned.get(key) as T;
  }
}

export function named(name: string): Drawing {
  return Object.assign(new Drawing(), { name });
}

export function fill(drawing: Drawing, { color, opacity, glow = 0 }: Style, isMesh = false): Material {
  // Glass is pulled forward, or it would flicker where a player has not moved.
  const sides = isMesh
    ? { side: DoubleSide, flatShading: true }
    : { polygonOffset: true, polygonOffsetFactor: opacity < 1 ? -1 : 1 };
  const glass = { transparent: opacity < 1, opacity, depthWrite: opacity === 1 };
  return drawing.own(
    () => new MeshLambertMaterial({ color, emissive: color, emissiveIntensity: glow, ...glass, ...sides }),
    `fill ${color} ${opacity} ${isMesh}`,
  );
}

export function addShape(drawing: Drawing, { shape, ...place }: Solid | Hitbox, style: Style): void {
  const [key, { ink, isCage = false }] = [JSON.stringify(shape), style];
  const geometry = drawing.own(() => geometryOf(shape), key);
  const mesh = placed(new Mesh(geometry, fill(drawing, style)), place);
  if (ink !== undefined && (isCage || !["sphere", "capsule"].includes(shape.type))) {
    const edges = drawing.own(
      () => new EdgesGeometry(geometryOf(shape, isCage), isCage ? CREASE_DEGREES : 30),
      `edges ${isCage} ${key}`,
    );
    const lines = drawing.own(() => new LineBasicMaterial({ color: ink }), `ink ${ink}`);
    mesh.add(new LineSegments(edges, lines)).children[0]?.scale.setScalar(isCage ? 1.02 : 1);
  }
  drawing.add(mesh);
}

export function flat(drawing: Drawing, color: number, opacity = 1): Material {
  return drawing.own(
    () => new MeshBasicMaterial({ color, opacity, transparent: opacity < 1, depthWrite: opacity === 1 }),
    `flat ${color} ${opacity}`,
  );
}

/** Shows through whatever it is inside. */
export function marker(drawing: Drawing, color: number, opacity = 1): Material {
  return drawing.own(
    () => new MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false }),
    `marker ${color} ${opacity}`,
  );
}

/** A rod that is `taper` times as thick at its start as at its end. */
export function addRod(
  drawing: Drawing,
  [from, to]: [Vec3, Vec3],
  radius: number,
  material: Material,
  taper = 1,
): void {
  const span = vector(to).sub(from);
  if (span.lengthSq() === 0) return;
  const rod = new Mesh(
    drawing.own(() => new CylinderGeometry(1, taper, 1, 8), `rod ${taper}`),
    material,
  );
  rod.scale.set(radius, span.length(), radius);
  rod.position.copy(from).addScaledVector(span, 0.5);
  rod.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), span.normalize());
  drawing.add(rod);
}

export function addBall(drawing: Drawing, position: Vec3, radius: number, material: Material): void {
  const ball = placed(
    new Mesh(
      drawing.own(() => geometryOf({ type: "sphere", radius: 1 }), "ball"),
      material,
    ),
    { position },
  );
  ball.scale.setScalar(radius);
  drawing.add(ball);
}
