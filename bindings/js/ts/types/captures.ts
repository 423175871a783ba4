import type { SignalName } from "../generated/abi.js";
import type { Config } from "./config.js";
import type { Hitbox, Id, LevelDef, Solid, Vec3, Zone } from "./definitions.js";
import type { Impact, ShotHit, Verdict, WorldEvent } from "./shots.js";

export interface Replay {
  /** Judged afresh, with the hits that the host occluded taken back. */
  verdict: Verdict;
  /** As it was in the match, likewise; and whether the two are the same to the bit. */
  recorded: Verdict;
  matches: boolean;
  explanation: Explanation;
  scene: ShotScene;
  /** The settings that it was judged by. */
  config: Omit<Config, "seed">;
}

export interface Explanation {
  /** One plain sentence. */
  summary: string;
  shooter?: Id;
  weapon?: string;
  /** Whom the client said that it hit. */
  claimed?: Id;
  /** What lengths are in. */
  unit: "studs" | "m" | "units";
  /** In their order. Those that did not apply are left out. */
  checks: CheckResult[];
  time: Timing;
  /** For an instant shot that missed its claimed target, or everyone. */
  miss?: Miss;
  /** For projectiles: what they had done by the time they caught up with the present. `hits` include splash. */
  flight?: { inFlight: number; landings: Impact[]; hits: ShotHit[]; occluded: boolean };
  /** As they were raised in the match. */
  signals: { signal: SignalName | (string & {}); measured: number; limit: number }[];
}

export interface CheckResult {
  /** A name, such as "origin", and what must hold, as a sentence. */
  check: string;
  rule: string;
  result: "passed" | "failed" | "notReached";
  /** Left out where there is nothing to measure. */
  measured?: number;
  limit?: number;
  unit?: string;
}

export interface Timing {
  /** Where the requested time came from. */
  source: "viewTime" | "clientTime" | "predicted";
  receivedMs: number;
  requestedMs: number;
  viewMs: number;
  roundTripMs?: number;
  /** The ends of the history. */
  oldestMs?: number;
  newestMs?: number;
  /** From the requested time to the tested one. Each is in milliseconds, and `movedMs` is forwards. */
  steps: {
    step: "band" | "order" | "window" | "future" | "history";
    rule: string;
    measured: number;
    limit: number;
    movedMs: number;
  }[];
}

export interface Miss {
  target: Id;
  /** Left out if they could not be hit at all at that time. */
  nearest?: {
    hitbox: string;
    zone: Zone;
    ray: number;
    /** 0 where the ray's line passes through the hitbox. */
    gap: number;
    /** Along the ray. */
    distance: number;
    /** The nearest points of the hitbox and of the ray. */
    position: Vec3;
    passed: Vec3;
  };
  /** What ended the ray before it got that far; and whether that was the host's own geometry. */
  blockedBy?: Impact;
  occluded: boolean;
  outOfRange: boolean;
  /** The host had the shot pass through them. */
  ignored: boolean;
  /** The middle of the spread was on them. */
  aimWasTrue: boolean;
  hitsAtRequestedTime: boolean;
  /** The nearest time in the history at which the same rays hit them, and where. */
  wouldHitAtMs?: number;
  wouldHitZone?: Zone;
}

/** A player's hitboxes in the world, with their padding. */
export interface Figure {
  id: Id;
  hitboxes: Hitbox[];
}

/** A world at one time, for drawing. */
export interface Scene {
  players: Figure[];
  /** The moving ones. */
  solids: Solid[];
  /** Their latest steps. */
  projectiles: { from: Vec3; to: Vec3 }[];
}

/** What is near a captured shot. */
export interface ShotScene {
  level: Required<LevelDef>;
  /** At the newest tick, at the time that was tested, and at the time that the client asked for. */
  present: Scene;
  rewound: Scene;
  seen: Scene;
  /** The middle of each player through the history, oldest first. */
  trails: { id: Id; points: Vec3[] }[];
  /** Left out for a claim too broken to point anywhere. */
  shooter?: {
    figure: Figure;
    origin: Vec3;
    direction: Vec3;
    camera?: Vec3;
    /** Newest first. The origin must be within the tolerance of it. */
    muzzlePath: Vec3[];
    originTolerance?: number;
    /** Where each instant ray ends, even if the shot was rejected. */
    ends: Impact[];
  };
}

/** A recording, played in a world of its own. */
export interface Playback {
  /** Its first and last ticks. */
  readonly startMs: number;
  readonly endMs: number;
  /** False if the match outgrew the limit, and the recording stops early. */
  readonly complete: boolean;
  readonly config: Omit<Config, "seed">;
  readonly level: Required<LevelDef>;
  /** Plays the next tick, with the shots that came before it and whom each claimed. Null at the end. */
  step(): { timeMs: number; shots: { shooter?: Id; target?: Id; verdict: Verdict }[]; events: WorldEvent[] } | null;
  /** As a world's. */
  capture(shot: number): Uint8Array<ArrayBuffer>;
  scene(timeMs?: number): Scene;
  dispose(): void;
}
