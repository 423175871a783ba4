// A player as the wire has them, and as the core is told of them. Both ends use this, so both record the same pose.

import type { Animation, Id, Pose, Vec3 } from "../../generated/types.js";
import type { Actor } from "../../types/client.js";
import { clamp, facing, RADIANS, wrapDegrees } from "../math.js";
import type { Dictionary } from "./reliable.js";
import { DEGREE_STEPS, POSITION_STEPS, type Row, steps } from "./rows.js";

/** A player's state in a snapshot. */
export interface ActorState extends Actor {
  /** It changes at each join, teleport and respawn. Nothing blends across that. */
  teleportCount: number;
}

const [TIME_STEPS, HEALTH_STEPS, WEIGHT_STEPS, SCALE_STEPS] = [16, 100, 4096, 1e6];
/** The core's limits. */
const [LEAST_SCALE, MOST_SCALE] = [0.01, 100];

/** A row's fields. Those that change most come first, where the mask is shortest. */
enum At {
  X,
  Y,
  Z,
  Yaw,
  Pitch,
  ClipTime,
  Health,
  Id,
  TeleportCount,
  Flags,
  Rig,
  Weapon,
  Team,
  Stance,
  Clip,
  AimPitch,
  BlendClip,
  BlendTime,
  BlendWeight,
  Scale,
  End,
}
const [ALIVE, EMOTING, HIDDEN] = [1, 2, 4];
const WORDS = [At.Id, At.Rig, At.Weapon, At.Team, At.Stance, At.Clip, At.BlendClip];
const PHASE = [At.TeleportCount, At.Flags, At.Rig, At.Stance, At.Clip, At.Scale];

export const BLANK_STATE: Row = Array.from({ length: At.End }, () => 0);

/** Leaves what a scoreboard needs of a player, and no more. */
export function hide(row: Float64Array): void {
  for (let at = 0; at < At.End; at++) if (at !== At.Id && at !== At.Team && at !== At.Flags) row[at] = 0;
  row[At.Flags] = HIDDEN | ((row[At.Flags] as number) & ALIVE);
}

export function isSameWhenHidden(a: Float64Array, b: Float64Array): boolean {
  return a[At.Team] === b[At.Team] && (((a[At.Flags] as number) ^ (b[At.Flags] as number)) & ALIVE) === 0;
}

export function isHidden(row: Row): boolean {
  return ((row[At.Flags] as number) & HIDDEN) !== 0;
}

/** Whether all its words have come. */
export function isReadable(row: Row, dictionary: Dictionary): boolean {
  return dictionary.word(row[At.Id] as number) !== null && WORDS.every((at) => (row[at] as number) <= dictionary.count);
}

/** Whether the two differ only in what a client can blend or do without. */
export function isSamePhase(a: Float64Array, b: Float64Array): boolean {
  return PHASE.every((at) => a[at] === b[at]);
}

export function poseOf({ position, yawDegrees, pitchDegrees, stance, animation, emoting }: Actor): Pose {
  const half = 0.5 * yawDegrees * RADIANS;
  return {
    position,
    rotation: { x: 0, y: Math.sin(half), z: 0, w: Math.cos(half) },
    aim: facing(yawDegrees, pitchDegrees),
    stance: stance ?? undefined,
    animation: animation ?? undefined,
    emoting,
  };
}

export function rowOfState(state: ActorState, dictionary: Dictionary): Row {
  const { position, animation } = state;
  const row = BLANK_STATE.slice();
  row[At.X] = steps(position.x, POSITION_STEPS);
  row[At.Y] = steps(position.y, POSITION_STEPS);
  row[At.Z] = steps(position.z, POSITION_STEPS);
  row[At.Yaw] = steps(wrapDegrees(state.yawDegrees), DEGREE_STEPS);
  row[At.Pitch] = steps(state.pitchDegrees, DEGREE_STEPS);
  row[At.Health] = Math.max(steps(state.health, HEALTH_STEPS), Number(state.health > 0));
  row[At.Id] = dictionary.number(state.id);
  row[At.TeleportCount] = state.teleportCount;
  row[At.Flags] = (state.alive ? ALIVE : 0) | (state.emoting ? EMOTING : 0);
  row[At.Rig] = dictionary.number(state.rig);
  row[At.Weapon] = dictionary.number(state.weapon);
  row[At.Team] = dictionary.number(state.team);
  row[At.Stance] = dictionary.number(state.stance);
  row[At.Scale] = steps(state.scale ?? 1, SCALE_STEPS) - SCALE_STEPS;
  if (animation) {
    row[At.Clip] = dictionary.number(animation.clip);
    row[At.ClipTime] = steps(animation.timeMs, TIME_STEPS);
    row[At.AimPitch] = steps(animation.aimPitchDegrees ?? 0, DEGREE_STEPS);
  }
  if (animation?.blend) {
    row[At.BlendClip] = dictionary.number(animation.blend.clip);
    row[At.BlendTime] = steps(animation.blend.timeMs ?? animation.timeMs, TIME_STEPS);
    row[At.BlendWeight] = steps(animation.blend.weight, WEIGHT_STEPS);
  }
  return row;
}

export function stateOfRow(row: Row, dictionary: Dictionary): ActorState {
  const field = (at: At): number => row[at] as number;
  const state: ActorState = {
    id: dictionary.word(field(At.Id)) as Id,
    rig: dictionary.name(field(At.Rig)) as string,
    team: dictionary.word(field(At.Team)),
    weapon: dictionary.name(field(At.Weapon)),
    alive: (field(At.Flags) & ALIVE) !== 0,
    health: field(At.Health) / HEALTH_STEPS,
    position: { x: field(At.X) / POSITION_STEPS, y: field(At.Y) / POSITION_STEPS, z: field(At.Z) / POSITION_STEPS },
    yawDegrees: field(At.Yaw) / DEGREE_STEPS,
    pitchDegrees: field(At.Pitch) / DEGREE_STEPS,
    stance: dictionary.name(field(At.Stance)),
    animation: animationOf(field, dictionary),
    emoting: (field(At.Flags) & EMOTING) !== 0,
    teleportCount: field(At.TeleportCount),
  };
  if (field(At.Scale) !== 0)
    state.scale = clamp((field(At.Scale) + SCALE_STEPS) / SCALE_STEPS, LEAST_SCALE, MOST_SCALE);
  return state;
}

function animationOf(field: (at: At) => number, dictionary: Dictionary): Animation | null {
  const [clip, other] = [dictionary.name(field(At.Clip)), dictionary.name(field(At.BlendClip))];
  if (clip === null) return null;
  const alone = { clip, timeMs: field(At.ClipTime) / TIME_STEPS, aimPitchDegrees: field(At.AimPitch) / DEGREE_STEPS };
  if (other === null) return alone;
  const [timeMs, weight] = [field(At.BlendTime) / TIME_STEPS, field(At.BlendWeight) / WEIGHT_STEPS];
  return { ...alone, blend: { clip: other, timeMs, weight } };
}

/** A copy for the game, without what only the wire needs. */
export function actorOf(state: Actor, position: Vec3, yawDegrees: number, pitchDegrees: number): Actor {
  const { id, rig, team, weapon, alive, health, stance, animation, emoting, scale = 1 } = state;
  const actor = {
    id,
    rig,
    team,
    weapon,
    alive,
    health,
    position,
    yawDegrees,
    pitchDegrees,
    stance,
    animation,
    emoting,
  };
  return scale === 1 ? actor : { ...actor, scale };
}
