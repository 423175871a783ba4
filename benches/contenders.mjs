// Each contender answers one question: whom does this ray hit at that past time, if the level does not hide them?

import RAPIER from "@dimforge/rapier3d-simd-compat";
import { Box3, DoubleSide, Quaternion, Ray, Sphere, Vector3 } from "three";
import { MeshBVH, SAH } from "three-mesh-bvh";
import { meshOf, RANGE, rig, TICK_MS, TICKS } from "./scene.mjs";

await RAPIER.init();

const [ray, local, ball, corners] = [new Ray(), new Ray(), new Sphere(), new Box3()];
const [place, point, turn, later] = [new Vector3(), new Vector3(), new Quaternion(), new Quaternion()];
const reachOf = ({ radius, length = 0, size }) => (size ? Math.hypot(...size) / 2 : radius + length / 2);
const reaches = rig.hitboxes.map(({ shape }) => reachOf(shape));

/** Whether the ray comes within `reach` of the blended position at `at`. If so, that is left in `place`. */
function comesNear(from, to, at, share, reach) {
  const { origin, direction } = ray;
  const x = from[at] + (to[at] - from[at]) * share - origin.x;
  const y = from[at + 1] + (to[at + 1] - from[at + 1]) * share - origin.y;
  const z = from[at + 2] + (to[at + 2] - from[at + 2]) * share - origin.z;
  const along = x * direction.x + y * direction.y + z * direction.z;
  if (along < -reach || x * x + y * y + z * z - along * along > reach * reach) return false;
  place.set(x, y, z).add(origin);
  return true;
}

/** The rewind that a server would write by hand: cull players, cull hitboxes, test exactly, and only then the level. */
function rewinder({ frames }, distanceTo, isBlocked) {
  const pelvises = frames.map((poses) => Float32Array.from(poses.flatMap(({ parts }) => [...parts.subarray(0, 3)])));
  return ({ shooter, tick, origin, direction }) => {
    const older = Math.floor(tick);
    const share = tick - older;
    let nearest = RANGE;
    let target;
    ray.set(origin, direction);
    for (let player = 0; player < frames[older].length; player++) {
      if (!comesNear(pelvises[older], pelvises[older + 1], 3 * player, share, 1.25) || player === shooter) continue;
      const from = frames[older][player].parts;
      const to = frames[older + 1][player].parts;
      for (let hitbox = 0; hitbox < reaches.length; hitbox++) {
        if (!comesNear(from, to, 7 * hitbox, share, reaches[hitbox])) continue;
        turn.fromArray(from, 7 * hitbox + 3).slerp(later.fromArray(to, 7 * hitbox + 3), share);
        const distance = distanceTo(hitbox);
        if (distance >= 0 && distance < nearest) [nearest, target] = [distance, player];
      }
    }
    return target !== undefined && !isBlocked(nearest) ? target : undefined;
  };
}

/** three.js has no capsule test, so the nearest approach to its axis stands in for one. */
function threeDistance(hitbox) {
  const { radius, length = 0, size } = rig.hitboxes[hitbox].shape;
  local.origin.subVectors(ray.origin, place).applyQuaternion(turn.invert());
  local.direction.copy(ray.direction).applyQuaternion(turn);
  if (size) {
    corners.min.copy(corners.max.fromArray(size).multiplyScalar(0.5)).negate();
    return local.intersectBox(corners, point)?.distanceTo(local.origin) ?? -1;
  }
  local.distanceSqToSegment(
    corners.min.set(0, -length / 2, 0),
    corners.max.set(0, length / 2 + 1e-9, 0),
    null,
    ball.center,
  );
  ball.radius = radius;
  return local.intersectSphere(ball, point)?.distanceTo(local.origin) ?? -1;
}

export function threeMeshBvh(geometry) {
  const tree = new MeshBVH(geometry.clone(), { strategy: SAH });
  return (scene) => ({
    shoot: rewinder(scene, threeDistance, (range) => tree.raycastFirst(ray, DoubleSide, 0, range)),
  });
}

export function rapier(geometry) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const { positions, indices } = meshOf(geometry);
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  world.step();
  const shapes = rig.hitboxes.map(({ shape: { radius, length, size } }) => {
    if (size) return new RAPIER.Cuboid(...size.map((extent) => extent / 2));
    return length ? new RAPIER.Capsule(length / 2, radius) : new RAPIER.Ball(radius);
  });
  const cast = new RAPIER.Ray(ray.origin, ray.direction);
  const distanceTo = (hitbox) => shapes[hitbox].castRay(cast, place, turn, RANGE, true);
  return (scene) => ({ shoot: rewinder(scene, distanceTo, (range) => world.castRay(cast, range, true)) });
}

/** `prepare` records the scene again, so that each round's shots are new to the validator. */
export function hitregContender(hitreg, level, validates, captures = true) {
  return ({ players, frames, shots }) => {
    const config = {
      units: "meters",
      hitboxPaddingStuds: 0,
      maxRewindMs: 160,
      maxRaysPerTick: shots.length,
      maxAimStepDegrees: 180,
      captures,
    };
    const world = hitreg.createWorld({ level, config });
    world.addRig("runner", rig);
    world.addWeapon("rifle", { damage: 0, range: RANGE, cooldownMs: 0 });
    for (let id = 0; id < players; id++) world.addPlayer(id, { rig: "runner", weapon: "rifle" });
    let [firstTick, sequence] = [-TICKS, 0];
    const prepare = () => {
      firstTick += TICKS;
      for (const [tick, poses] of frames.entries()) {
        for (let id = 0; id < players; id++) world.setPose(id, poses[id]);
        world.tick((firstTick + tick) * TICK_MS);
      }
    };
    const hitTest = ({ shooter, tick, origin, direction }) =>
      world.hitTest({ origin, direction, range: RANGE, timeMs: (firstTick + tick) * TICK_MS, ignore: shooter })?.target;
    const fire = ({ shooter, tick, origin, direction }) =>
      world.fire(shooter, { sequence: ++sequence, viewTimeMs: (firstTick + tick) * TICK_MS, origin, direction }).hits[0]
        ?.target;
    return { world, prepare, shoot: validates ? fire : hitTest };
  };
}
