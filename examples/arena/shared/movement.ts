// One step of running, jumping and falling. Clients predict it and replay it, so it keeps no state of its own.
//
// The body is a capsule that floats a step above the feet. three-mesh-bvh pushes it out of walls, which makes it slide
// along them and keeps the camera clear of them; and a ray sets the feet on the floor, which climbs stairs.

import type { LevelDef, World } from "hitreg";
import type { Game, Input } from "hitreg/client";
import { drawLevel } from "hitreg/three";
import { Box3, BufferAttribute, BufferGeometry, Line3, Mesh, Plane, Triangle, Vector3 } from "three";
import { ExtendedTriangle, MeshBVH } from "three-mesh-bvh";

export const [EYE_HEIGHT, STEP, JUMP] = [1.68, 0.5, 1];
const [RADIUS, HEIGHT] = [0.35, 1.85];
/** Metres a second. A fall is slower than a radius a step, so nothing is passed through. */
const [RUN_SPEED, JUMP_SPEED, FALL_SPEED] = [6, 6.4, 13];
const [ACCELERATION, AIR_ACCELERATION, GRAVITY] = [40, 12, 20];
/** The least upward part of the normal of what can be stood on. */
const FLOOR = 0.7;
/** An overlap of this much is let be. */
const SKIN = 1e-4;
const CELL = new Vector3(0.5, 0.25, 0.5);
const DOWN = { x: 0, y: -1, z: 0 };
const [axis, bounds, onWall, onAxis] = [new Line3(), new Box3(), new Vector3(), new Vector3()];
const touched = new ExtendedTriangle();

interface Wall {
  triangle: Triangle;
  plane: Plane;
}

const NO_WALLS: Wall[] = [];

function trianglesOf(level: LevelDef): BufferGeometry {
  const [drawing, numbers] = [drawLevel(level), [] as number[]];
  drawing.updateMatrixWorld();
  for (const mesh of drawing.children.filter((child) => child instanceof Mesh)) {
    const geometry: BufferGeometry = mesh.geometry.index ? mesh.geometry.toNonIndexed() : mesh.geometry.clone();
    for (const number of geometry.applyMatrix4(mesh.matrixWorld).getAttribute("position").array) numbers.push(number);
  }
  return new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(numbers), 3));
}

function steer(velocity: Vector3, { forward = 0, right = 0, yawDegrees = 0 }: Input, change: number): void {
  const [yaw, pace] = [(yawDegrees * Math.PI) / 180, RUN_SPEED / Math.max(1, Math.sqrt(forward ** 2 + right ** 2))];
  const x = pace * (right * Math.cos(yaw) - forward * Math.sin(yaw)) - velocity.x;
  const z = pace * (-right * Math.sin(yaw) - forward * Math.cos(yaw)) - velocity.z;
  const share = Math.min(1, change / Math.sqrt(x * x + z * z));
  velocity.set(velocity.x + share * x, velocity.y, velocity.z + share * z);
}

/** Takes away the part of the velocity that goes into a surface. Only a floor leaves it level, which is what standing is. */
function slide(velocity: Vector3, normal: Vector3): void {
  const wasStanding = velocity.y === 0;
  velocity.addScaledVector(normal, -Math.min(0, velocity.dot(normal)));
  velocity.y = wasStanding || (normal.y > FLOOR && velocity.y < 1) ? 0 : velocity.y || -0.01;
}

/** Whether it touched anything. */
function pushOut(walls: Wall[], position: Vector3, velocity: Vector3): boolean {
  axis.start.copy(position).y += STEP + RADIUS;
  axis.end.copy(position).y += HEIGHT - RADIUS;
  let hasTouched = false;
  for (const { triangle, plane } of walls) {
    const [low, high] = [plane.distanceToPoint(axis.start), plane.distanceToPoint(axis.end)];
    if (low * high > 0 && RADIUS - Math.min(Math.abs(low), Math.abs(high)) <= SKIN) continue;
    touched.copy(triangle).needsUpdate = true;
    const depth = RADIUS - touched.closestPointToSegment(axis, onWall, onAxis);
    if (!(depth > SKIN)) continue;
    const normal = onAxis.sub(onWall).normalize();
    for (const point of [axis.start, axis.end, position]) point.addScaledVector(normal, depth);
    slide(velocity, normal);
    hasTouched = true;
  }
  return hasTouched;
}

/** The triangles that a body in a position's cell could touch. To search for them is most of a step's cost, so it is done once. */
function wallFinder(geometry: BufferGeometry): (position: Vector3) => Wall[] {
  const tree = new MeshBVH(geometry);
  const [cells, walls, cell] = [new Map<number, Wall[]>(), [] as Wall[], new Vector3()];
  const search = (): Wall[] => {
    const found: Wall[] = [];
    bounds.set(cell.multiply(CELL), cell).max.add(CELL);
    bounds.min.y += STEP + RADIUS;
    bounds.max.y += HEIGHT - RADIUS;
    bounds.expandByScalar(RADIUS);
    tree.shapecast({
      intersectsBounds: (box) => box.intersectsBox(bounds),
      intersectsTriangle(triangle, index) {
        if (!bounds.intersectsTriangle(triangle)) return;
        walls[index] ??= { triangle: new Triangle().copy(triangle), plane: triangle.getPlane(new Plane()) };
        found.push(walls[index]);
      },
    });
    return found.length > 0 ? found : NO_WALLS;
  };
  return (position) => {
    cell.copy(position).divide(CELL).floor();
    // Further out, two cells could have one key.
    if (!(cell.lengthSq() < 1e8)) return search();
    const key = (cell.y * 2 ** 15 + cell.z) * 2 ** 15 + cell.x;
    let near = cells.get(key);
    if (!near) {
      near = search();
      cells.set(key, near);
    }
    return near;
  };
}

/** `world` has the level and nothing else. */
export function createMovement(world: World, level: LevelDef): NonNullable<Game["move"]> {
  const wallsNear = wallFinder(trianglesOf(level));
  return (motion, input, seconds) => {
    const [position, velocity] = [new Vector3().copy(motion.position), new Vector3().copy(motion.velocity)];
    const [isStanding, jumps] = [velocity.y === 0, velocity.y === 0 && (input.buttons & JUMP) !== 0];
    steer(velocity, input, seconds * (isStanding ? ACCELERATION : AIR_ACCELERATION));
    velocity.y = jumps ? JUMP_SPEED : Math.max(-FALL_SPEED, velocity.y - GRAVITY * seconds);
    position.addScaledVector(velocity, seconds);
    // Someone who was standing keeps to the floor down a stair.
    const origin = { x: position.x, y: position.y + STEP + 0.02, z: position.z };
    const floor =
      velocity.y < 0 &&
      world.raycast({ origin, direction: DOWN, range: (isStanding ? 2 : 1) * STEP + 0.02, timeMs: 0 });
    if (floor && floor.struck === "geometry" && floor.distance > 0 && floor.normal.y > FLOOR)
      [position.y, velocity.y] = [floor.position.y, 0];
    // In a corner, leaving one wall may enter the other.
    for (let pass = 0; pass < 3 && pushOut(wallsNear(position), position, velocity); pass++);
    return { position, velocity };
  };
}
