// Times are milliseconds on the server's clock, with any epoch.

import type { OutcomeName, RejectReasonName, SignalName, StandingName } from "../generated/abi.js";
import type { Id, Vec3, Vec3Like, Zone } from "./definitions.js";

/** Everything here comes from the client and is untrusted: no value of any type makes `fire` throw. */
export interface Claim {
  /** A whole number that rises with each shot of this player. */
  sequence: number;
  /** When the trigger was pulled. */
  clientTimeMs?: number;
  /** The moment of the world on the shooter's screen. */
  viewTimeMs?: number;
  weapon?: string;
  /** Without them the server takes the muzzle and aim of the shooter's latest pose. */
  origin?: Vec3Like;
  direction?: Vec3Like;
  /** Counts only with `allowRoll`. */
  up?: Vec3Like;
  /** Third person: where the aim ray starts. */
  camera?: Vec3Like;
  /** Whom the client believes it hit; or, ray by ray, where each ended and in whom. */
  target?: Id;
  rays?: { position: Vec3Like; target?: Id }[];
}

/** What the server itself knows about a shot. */
export interface FireOptions {
  /** The server's clock at arrival; by default the last tick's time. */
  receivedMs?: number;
  /** Players that the shot passes through. */
  ignore?: Id | Id[];
  /** They multiply the width of the spread, and the damage. */
  spreadScale?: number;
  damageScale?: number;
  /** Also find where each ray ended, for tracers and decals. */
  impacts?: boolean;
}

export interface RayQuery {
  origin: Vec3Like;
  /** Of any length but zero. */
  direction: Vec3Like;
  range: number;
  /** A time outside the history takes its nearest end. */
  timeMs: number;
  /** Players that the ray passes through. */
  ignore?: Id | Id[];
}

export interface Hit {
  target: Id;
  hitbox: string;
  zone: Zone;
  /** 0 for a ray that starts inside. */
  distance: number;
  position: Vec3;
}

export interface ShotHit extends Hit {
  ray: number;
  /** 0 unless the outcome is "damage", and not yet capped by the target's health. */
  damage: number;
  /** The server's own trace missed, and the hit was granted. */
  favored: boolean;
  /** It was a projectile's blast. */
  splash?: true;
  outcome: OutcomeName;
}

export interface Impact {
  struck: "player" | "geometry" | "nothing";
  id?: Id;
  material?: string;
  distance: number;
  position: Vec3;
  /** Out of the surface. Where there is no surface, it points back along the ray. */
  normal: Vec3;
}

export type RejectReason = RejectReasonName | (string & {});

/** Plain data: it survives JSON and later calls. For the server's eyes only. */
export interface Verdict {
  shot: number;
  /** The claim's, or -1 if that was unusable. */
  sequence: number;
  status: "accepted" | "rejected" | "deferred";
  reason?: RejectReason;
  /** For a rejection: what the failed check measured, and what it would have allowed. */
  measured?: number;
  limit?: number;
  /** The time that was asked for, and the time that the targets were in fact tested at. */
  requestedTimeMs: number;
  viewTimeMs: number;
  /** Empty for a projectile, whose hits come as events. */
  hits: ShotHit[];
  impacts?: Impact[];
}

/** A straight piece of a projectile's path. */
export interface ProjectileStep {
  shot: number;
  ray: number;
  from: Vec3;
  to: Vec3;
  /** How far the projectile had flown at `from`. */
  distance: number;
}

export interface Ammo {
  loaded: number;
  /** Left out where there is no end of them. */
  reserve?: number;
}

export type Standing = StandingName;

export interface PlayerState {
  alive: boolean;
  health: number;
  kills: number;
  suspicion: number;
  standing: Standing;
}

/** Plain data: store it whole, as JSON. Every later release reads it. */
export interface PlayerRecord {
  version: number;
  /** It decays only while the player is in a world. */
  suspicion: number;
  standing: Standing;
  /** The shots that the statistical tests took in, and how many of them hit. */
  shots: number;
  hits: number;
  /** How many there have been of each. */
  signals: Partial<Record<SignalName, number>>;
  /** Where each statistical test stands. */
  odds: Record<string, number>;
}

/** More kinds may be added: a host ignores those that it does not know. `timeMs` is the reporting tick's. */
export type WorldEvent = { timeMs: number } & (
  | { type: "verdict"; shooter: Id; verdict: Verdict }
  | { type: "projectile"; shooter: Id; shot: number; weapon: string; ray: number; impact: Impact }
  | ({ type: "hit"; shooter: Id; shot: number; weapon: string } & ShotHit)
  | { type: "damage"; shooter: Id; target: Id; shot: number; amount: number; health: number }
  | { type: "kill"; shooter: Id; target: Id; shot: number }
  | {
      type: "signal";
      player: Id;
      signal: SignalName | (string & {});
      shot?: number;
      measured: number;
      limit: number;
      suspicion: number;
    }
  | { type: "standing"; player: Id; standing: Standing }
);
