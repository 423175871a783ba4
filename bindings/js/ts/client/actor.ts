// A player as the wire has them, and as the core is told of them. Both ends use this, so both record the same pose.

import type { Actor } from "../types/client.js";
import type { Id, Pose, Vec3, Vec3Like } from "../types/definitions.js";
import type { Animation } from "../types/skeleton.js";
import type { Dictionary } from "./log.js";
import { DEGREE_STEPS, POSITION_STEPS, type Row, steps, wrapDegrees } from "./rows.js";

export interface Figure extends Actor {
  /** It changes at each join, teleport and respawn. Nothing blends across that. */
  stretch: number;
}

export const RADIANS = Math.PI / 180;
export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 };
const [TIME_STEPS, HEALTH_STEPS, WEIGHT_STEPS] = [16, 100, 4096];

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
  Stretch,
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
  End,
}
const [ALIVE, EMOTING] = [1, 2];

export const BLANK_FIGURE: Row = Array.from({ length: At.End }, () => 0);

export function idOfRow(row: Row): number {
  return row[At.Id] as number;
}

export function toVec3(vector: Vec3Like): Vec3 {
  if (!("x" in vector)) return { x: vector[0] as number, y: vector[1] as number, z: vector[2] as number };
  return { x: vector.x, y: vector.y, z: vector.z };
}

export function lerp(from: Vec3, to: Vec3, share: number): Vec3 {
  return {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    z: from.z + (to.z - from.z) * share,
  };
}

export function facing(yawDegrees: number, pitchDegrees: number): Vec3 {
  const level = Math.cos(pitchDegrees * RADIANS);
  return {
    x: -Math.sin(yawDegrees * RADIANS) * level,
    y: Math.sin(pitchDegrees * RADIANS),
    z: -Math.cos(yawDegrees * RADIANS) * level,
  };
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

export function rowOfFigure(figure: Figure, dictionary: Dictionary): Row {
  const [row, { position, animation }] = [BLANK_FIGURE.slice(), figure];
  row[At.X] = steps(position.x, POSITION_STEPS);
  row[At.Y] = steps(position.y, POSITION_STEPS);
  row[At.Z] = steps(position.z, POSITION_STEPS);
  row[At.Yaw] = steps(wrapDegrees(figure.yawDegrees), DEGREE_STEPS);
  row[At.Pitch] = steps(figure.pitchDegrees, DEGREE_STEPS);
  row[At.Health] = Math.max(steps(figure.health, HEALTH_STEPS), Number(figure.health > 0));
  row[At.Id] = dictionary.number(figure.id);
  row[At.Stretch] = figure.stretch;
  row[At.Flags] = (figure.alive ? ALIVE : 0) | (figure.emoting ? EMOTING : 0);
  row[At.Rig] = dictionary.number(figure.rig);
  row[At.Weapon] = dictionary.number(figure.weapon);
  row[At.Team] = dictionary.number(figure.team);
  row[At.Stance] = dictionary.number(figure.stance);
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

export function figureOfRow(row: Row, dictionary: Dictionary): Figure {
  const field = (at: At): number => row[at] as number;
  return {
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
    stretch: field(At.Stretch),
  };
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
export function actorOf(figure: Actor, position: Vec3, yawDegrees: number, pitchDegrees: number): Actor {
  const { id, rig, team, weapon, alive, health, stance, animation, emoting } = figure;
  return { id, rig, team, weapon, alive, health, position, yawDegrees, pitchDegrees, stance, animation, emoting };
}
