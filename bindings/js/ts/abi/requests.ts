// Writes the per-tick and per-shot inputs. Each writer returns the input's length.

import { HitregError, requireBoolean, requireKeys, requireNumber, requireObject, wrongType } from "../error.js";
import {
  Abi,
  AnimationAt,
  ClaimAt,
  ClaimedRayAt,
  ClaimFlagCode,
  LimitCode,
  PoseAt,
  PoseFlagCode,
  PosesAt,
  QueryAt,
} from "../generated/abi.js";
import type { Animation, Claim, FireOptions, Id, Pose, Poses, RayQuery } from "../generated/types.js";
import type { Wasm } from "../wasm.js";
import { isId, type Names } from "./names.js";
import { requireAtMost } from "./sizes.js";
import { numberOrNaN, VEC3_BYTES, writeRotation, writeVec3 } from "./vectors.js";

const MOST_PART_NUMBERS = 7 * LimitCode.hitboxes;
const [POSES_KEYS, NO_NUMBERS] = [["positions", "rotations", "aims", "eyes", "parts"], new Float32Array()];
const FIRE_OPTIONS = ["receivedMs", "ignore", "spreadScale", "damageScale", "impacts", "directions"];

export function writePose({ view, floats, input }: Wasm, player: number, pose: Pose, stance: number): number {
  const { position, rotation, aim, eye, parts } = pose;
  if (position === undefined) throw new HitregError("missingField", "pose.position: is required");
  let flags = pose.emoting ? PoseFlagCode.emoting : 0;
  let length: number = PoseAt.end;
  writeVec3(floats, input + PoseAt.position, position);
  writeRotation(floats, input + PoseAt.rotation, rotation);
  if (aim !== undefined && aim !== null) {
    writeVec3(floats, input + PoseAt.aim, aim);
    flags |= PoseFlagCode.aim;
  }
  if (eye !== undefined && eye !== null) {
    writeVec3(floats, input + PoseAt.eye, eye);
    flags |= PoseFlagCode.eye;
  }
  if (parts !== undefined && parts !== null) {
    const numbers = parts instanceof Float32Array && parts.length <= MOST_PART_NUMBERS ? parts : partsOf(parts);
    floats.set(numbers, (input + PoseAt.end) >>> 2);
    flags |= PoseFlagCode.parts;
    length += 4 * numbers.length;
  } else if (pose.animation) {
    flags |= PoseFlagCode.animated;
    length += AnimationAt.end;
  }
  view.setUint32(input + PoseAt.player, player, true);
  view.setUint32(input + PoseAt.flags, flags, true);
  view.setUint32(input + PoseAt.stance, stance, true);
  return length;
}

function partsOf(parts: ArrayLike<number>): number[] {
  if (typeof parts === "object" && parts.length <= MOST_PART_NUMBERS) return Array.from(parts, numberOrNaN);
  throw wrongType("pose.parts", "a Float32Array with 7 numbers for each hitbox", parts);
}

function column(name: string, numbers: Float32Array = NO_NUMBERS): Float32Array {
  if (numbers instanceof Float32Array) return numbers;
  throw wrongType(`poses.${name}`, "a Float32Array", numbers);
}

export function writePoses(wasm: Wasm, names: Names, ids: ArrayLike<Id>, poses: Poses): number {
  if (typeof ids !== "object" || !Number.isInteger(ids?.length)) throw wrongType("ids", "a list of ids", ids);
  requireKeys("poses", poses, POSES_KEYS);
  const columns = [
    column("positions", poses.positions),
    column("rotations", poses.rotations),
    column("aims", poses.aims),
    column("eyes", poses.eyes),
    column("parts", poses.parts),
  ];
  const count = requireAtMost("ids", ids.length, LimitCode.players, "players");
  wasm.makeRoom("poses", PosesAt.end + 4 * columns.reduce((sum, { length }) => sum + length, count));
  const { view, floats, input } = wasm;
  let [counted, at] = [input + PosesAt.positions, input + PosesAt.end];
  view.setUint32(input + PosesAt.players, count, true);
  for (let index = 0; index < count; index++, at += 4)
    view.setUint32(at, names.players.require(ids[index] as Id).handle, true);
  for (const numbers of columns) {
    view.setUint32(counted, numbers.length, true);
    if (numbers.length > 0) floats.set(numbers, at >>> 2);
    counted += 4;
    at += 4 * numbers.length;
  }
  return at - input;
}

/** Goes after the pose that `writePose` then writes. */
export function writeAnimation(
  { view, floats, input }: Wasm,
  animation: Animation,
  clip: number,
  blendClip: number,
): void {
  const at = input + PoseAt.end;
  view.setUint32(at + AnimationAt.clip, clip, true);
  view.setUint32(at + AnimationAt.blendClip, blendClip, true);
  view.setFloat64(at + AnimationAt.timeMs, numberOrNaN(animation.timeMs), true);
  view.setFloat64(at + AnimationAt.blendTimeMs, numberOrNaN(animation.blend?.timeMs ?? animation.timeMs), true);
  floats[(at + AnimationAt.weight) >>> 2] = animation.blend ? numberOrNaN(animation.blend.weight) : 0;
  floats[(at + AnimationAt.aimPitchDegrees) >>> 2] = numberOrNaN(animation.aimPitchDegrees ?? 0);
}

/** An id that is not in the world is passed over, since its player may just have left. */
export function writeIgnored(
  view: DataView,
  at: number,
  names: Names,
  field: string,
  ignore: Id | Id[] | undefined,
): number {
  if (ignore === undefined || ignore === null) return 0;
  if (!isId(ignore)) return writeIgnoredList(view, at, names, field, ignore);
  view.setUint32(at, names.players.handleOf(ignore), true);
  return 4;
}

function writeIgnoredList(view: DataView, at: number, names: Names, field: string, ignore: unknown): number {
  if (!Array.isArray(ignore) || !ignore.every(isId)) throw wrongType(field, "an id or a list of ids", ignore);
  requireAtMost(field, ignore.length, LimitCode.players, "players");
  for (let index = 0; index < ignore.length; index++) {
    view.setUint32(at + 4 * index, names.players.handleOf(ignore[index]), true);
  }
  return 4 * ignore.length;
}

export function writeQuery({ view, floats, input }: Wasm, names: Names, query: RayQuery): number {
  requireObject("query", query);
  view.setFloat64(input + QueryAt.timeMs, requireNumber("query.timeMs", query.timeMs), true);
  floats[(input + QueryAt.range) >>> 2] = requireNumber("query.range", query.range);
  writeVec3(floats, input + QueryAt.origin, query.origin);
  writeVec3(floats, input + QueryAt.direction, query.direction);
  return QueryAt.end + writeIgnored(view, input + QueryAt.end, names, "query.ignore", query.ignore);
}

export function writeShot(wasm: Wasm, names: Names, shooter: Id, claim: Claim, options?: FireOptions): number {
  const { view, floats, input } = wasm;
  let flags: number;
  floats[(input + ClaimAt.spreadScale) >>> 2] = requireNumber("options.spreadScale", options?.spreadScale ?? 1);
  view.setFloat64(input + ClaimAt.damageScale, requireNumber("options.damageScale", options?.damageScale ?? 1), true);
  view.setFloat64(input + ClaimAt.sequence, Number.NaN, true);
  view.setUint32(input + ClaimAt.rayCount, 0, true);
  try {
    flags = writeClaim(wasm, names, claim);
  } catch {
    // It was not an object, or a getter of its threw.
    flags = ClaimFlagCode.garbled;
  }
  let length = ClaimAt.end + view.getUint32(input + ClaimAt.rayCount, true) * ClaimedRayAt.end;
  if (flags & ClaimFlagCode.seen) length += ClaimedRayAt.end;
  if (options !== undefined && options !== null) {
    flags |= writeOptions(view, input, options);
    if (options.directions !== undefined && options.directions !== null) {
      flags |= ClaimFlagCode.directions;
      length += writeDirections(wasm, input + length, options.directions);
    }
    length += writeIgnored(view, input + length, names, "options.ignore", options.ignore);
  }
  view.setUint32(input + ClaimAt.shooter, names.players.handleOf(shooter), true);
  view.setUint32(input + ClaimAt.flags, flags, true);
  return length;
}

function writeOptions(view: DataView, at: number, options: FireOptions): number {
  requireKeys("options", options, FIRE_OPTIONS);
  const { receivedMs, impacts = false } = options;
  let flags = requireBoolean("options.impacts", impacts) ? ClaimFlagCode.impacts : 0;
  if (receivedMs !== undefined) {
    view.setFloat64(at + ClaimAt.receivedMs, requireNumber("options.receivedMs", receivedMs), true);
    flags |= ClaimFlagCode.received;
  }
  return flags;
}

function writeDirections({ view, floats }: Wasm, at: number, directions: unknown): number {
  if (!Array.isArray(directions)) throw wrongType("options.directions", "a list of directions", directions);
  const count = requireAtMost("options.directions", directions.length, LimitCode.rays, "rays");
  view.setUint32(at, count, true);
  for (let index = 0; index < count; index++) writeVec3(floats, at + 4 + index * VEC3_BYTES, directions[index]);
  return 4 + count * VEC3_BYTES;
}

function writeClaim(wasm: Wasm, names: Names, claim: Claim): number {
  const { view, floats, input: at } = wasm;
  view.setFloat64(at + ClaimAt.sequence, numberOrNaN(claim.sequence), true);
  const { clientTimeMs, viewTimeMs, origin, direction, up, camera, target, weapon, rays, seen } = claim;
  let flags = 0;
  // Each field is tested here, so that V8 spends its inlining on those that a game's claims have.
  if (clientTimeMs !== undefined && clientTimeMs !== null) {
    view.setFloat64(at + ClaimAt.clientTimeMs, numberOrNaN(clientTimeMs), true);
    flags |= ClaimFlagCode.clientTime;
  }
  if (viewTimeMs !== undefined && viewTimeMs !== null) {
    view.setFloat64(at + ClaimAt.viewTimeMs, numberOrNaN(viewTimeMs), true);
    flags |= ClaimFlagCode.viewTime;
  }
  if (origin !== undefined && origin !== null) {
    writeVec3(floats, at + ClaimAt.origin, origin);
    flags |= ClaimFlagCode.origin;
  }
  if (direction !== undefined && direction !== null) {
    writeVec3(floats, at + ClaimAt.direction, direction);
    flags |= ClaimFlagCode.direction;
  }
  if (up !== undefined && up !== null) {
    writeVec3(floats, at + ClaimAt.up, up);
    flags |= ClaimFlagCode.up;
  }
  if (camera !== undefined && camera !== null) {
    writeVec3(floats, at + ClaimAt.camera, camera);
    flags |= ClaimFlagCode.camera;
  }
  if (target !== undefined && target !== null) flags |= writeTarget(view, at + ClaimAt.target, names, target);
  else view.setUint32(at + ClaimAt.target, 0, true);
  if (weapon !== undefined && weapon !== null) {
    view.setUint32(at + ClaimAt.weapon, names.weaponNumbers.get(weapon) ?? Abi.none, true);
    flags |= typeof weapon === "string" ? ClaimFlagCode.weapon : ClaimFlagCode.garbled;
  }
  if (rays !== undefined && rays !== null) flags |= writeRays(wasm, names, rays);
  return seen === undefined || seen === null ? flags : flags | writeSeen(wasm, names, seen);
}

function writeSeen({ view, floats, input }: Wasm, names: Names, seen: NonNullable<Claim["seen"]>): number {
  const at = input + ClaimAt.end + view.getUint32(input + ClaimAt.rayCount, true) * ClaimedRayAt.end;
  writeVec3(floats, at + ClaimedRayAt.position, seen.position);
  return ClaimFlagCode.seen | writeTarget(view, at + ClaimedRayAt.target, names, seen.target);
}

function writeTarget(view: DataView, at: number, names: Names, target: unknown): number {
  const absent = target === undefined || target === null;
  view.setUint32(at, absent ? 0 : names.players.handleOf(target), true);
  return absent || isId(target) ? 0 : ClaimFlagCode.garbled;
}

function writeRays({ view, floats, input: at }: Wasm, names: Names, rays: NonNullable<Claim["rays"]>): number {
  const count = Array.isArray(rays) ? rays.length : Number.NaN;
  if (!(count >>> 0 === count && count <= LimitCode.rays)) return ClaimFlagCode.garbled;
  let flags: number = ClaimFlagCode.rays;
  for (let index = 0; index < count; index++) {
    const rayAt = at + ClaimAt.end + index * ClaimedRayAt.end;
    writeVec3(floats, rayAt + ClaimedRayAt.position, rays[index]?.position);
    flags |= writeTarget(view, rayAt + ClaimedRayAt.target, names, rays[index]?.target);
  }
  view.setUint32(at + ClaimAt.rayCount, count, true);
  return flags;
}
