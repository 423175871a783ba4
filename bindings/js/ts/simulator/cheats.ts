// Altered clients. Each may take over the player's aim, and may send what it likes in place of a shot.

import type { Vec3, Weapon } from "../generated/types.js";
import type { FullClaim } from "../net/client/claim.js";
import type { Client } from "../net/client/client.js";
import { distance, lerp } from "../net/math.js";
import type { Hitreg } from "../types/api.js";
import type { Actor } from "../types/client.js";
import type { CheatName, Intent, Sight } from "../types/simulator.js";
import { rageAim, silentAim, silentBodyAim, smoothAim, triggerbot } from "./aimbots.js";
import { CHEST_HEIGHT, EYE_HEIGHT } from "./arena.js";
import { isInSight, nearest } from "./bot.js";
import type { Ground } from "./ground.js";
import type { Random } from "./random.js";
import { type Angles, above, along, anglesOf, directionTo, displacement } from "./vectors.js";

export interface CheatContext {
  hitreg: Hitreg;
  ground: Ground;
  client: Client;
  weapon: Weapon;
  sight: Sight;
  /** The last of its claims that it saw hit. */
  lastHit: FullClaim | undefined;
  /** How far it has drawn the view from where the player holds it. */
  pull: Angles;
  random: Random;
}

export interface Cheat {
  steer?: (intent: Intent, context: CheatContext) => Intent;
  forge?: (claim: FullClaim, context: CheatContext) => FullClaim[];
  /** It fires this many times as fast as the weapon does. */
  rateMultiplier?: number;
  fakedLatencyMs?: number;
  /** It shows its player everyone whom the client was sent. */
  seesThroughWalls?: boolean;
  /** These two need a client that owns its movement. */
  speedMultiplier?: number;
  /** Where it says that it is, in place of the truth. */
  displace?: (position: Vec3, others: Actor[], nowMs: number) => Vec3 | undefined;
}

const [HOP_EVERY_MS, HOP_MS] = [1000, 300];

const chestOf = (actor: Actor): Vec3 => above(actor.position, CHEST_HEIGHT);

function enemies({ ground, sight }: CheatContext, visible: boolean): Actor[] {
  return sight.others.filter((other) => other.alive && isInSight(ground, sight.eye, other) === visible);
}

/** The visible enemy who is nearest to the crosshair. */
function aimedAt({ origin, direction }: FullClaim, context: CheatContext): Actor | undefined {
  const aside = (actor: Actor): number => distance(direction, directionTo(origin, chestOf(actor)));
  return enemies(context, true).sort((a, b) => aside(a) - aside(b))[0];
}

function lockOn(height: number, visible: boolean): Cheat["steer"] {
  return (intent, context) => {
    const enemy = nearest(context.sight.eye, enemies(context, visible));
    if (!enemy || (!visible && intent.fire)) return intent;
    return { ...intent, ...anglesOf(displacement(context.sight.eye, above(enemy.position, height))), fire: true };
  };
}

/** The enemy behind the wall that a shot is aimed at. */
function hiddenBehind({ origin, direction }: FullClaim, context: CheatContext): Actor | undefined {
  return enemies(context, false).find((enemy) => distance(direction, directionTo(origin, chestOf(enemy))) < 1e-3);
}

/** Tries view times from this much earlier to this much later, and takes the nearest that does the most damage. */
function pickTime(earlierMs: number, laterMs: number): Cheat["forge"] {
  const shifts = Array.from({ length: (earlierMs + laterMs) / 10 + 1 }, (_, step) => laterMs - 10 * step);
  shifts.sort((a, b) => Math.abs(a) - Math.abs(b));
  return (claim, { client }) => {
    const claims = shifts.map((shiftMs) => ({ ...claim, viewTimeMs: claim.viewTimeMs + shiftMs }));
    const damages = claims.map((picked) => client.trace(picked)[0]?.damage ?? 0);
    return [claims[damages.indexOf(Math.max(...damages))] as FullClaim];
  };
}

function another(claim: FullClaim, client: Client): FullClaim {
  return client.claim({ origin: claim.origin, direction: claim.direction }) ?? claim;
}

export const CHEATS_BY_NAME: Record<CheatName, Cheat> = {
  movedOrigin: {
    forge(claim, context) {
      const enemy = aimedAt(claim, context);
      return [enemy ? { ...claim, origin: lerp(claim.origin, chestOf(enemy), 0.9) } : claim];
    },
  },
  wallClip: {
    steer: lockOn(CHEST_HEIGHT, false),
    forge(claim, context) {
      if (!hiddenBehind(claim, context)) return [claim];
      const wall = context.ground.cast(claim.origin, claim.direction, context.weapon.range);
      return [{ ...claim, origin: along(wall.position, claim.direction, 0.25) }];
    },
  },
  throughWalls: {
    steer: lockOn(CHEST_HEIGHT, false),
    forge: (claim, context) => [{ ...claim, target: hiddenBehind(claim, context)?.id }],
  },
  // The view stays the player's own, and each shot leaves it for the target.
  snapAim: {
    steer: (intent, context) => ({ ...intent, fire: enemies(context, true).length > 0 }),
    forge(claim, context) {
      const enemy = nearest(claim.origin, enemies(context, true));
      return [enemy ? { ...claim, direction: directionTo(claim.origin, chestOf(enemy)) } : claim];
    },
  },
  perfectAim: { steer: lockOn(EYE_HEIGHT, true) },
  perfectBodyAim: { steer: lockOn(CHEST_HEIGHT, true) },
  backtracking: { forge: pickTime(400, 50) },
  timePicking: { forge: pickTime(120, 50) },
  // It answers snapshots late, so that the band reaches further back.
  fakedLatency: { fakedLatencyMs: 100, forge: pickTime(220, 0) },
  rapidFire: { rateMultiplier: 3 },
  // Its last hit again: as it was, and under a new number.
  replayedShots: {
    forge: (claim, { client, lastHit }) =>
      lastHit ? [claim, lastHit, { ...lastHit, sequence: another(claim, client).sequence }] : [claim],
  },
  // It skips to the sequence number whose cone would be tightest, were that the seed.
  chosenSpread: {
    forge(claim, { hitreg, client, weapon: { spread } }) {
      if (!spread) return [claim];
      const miss = ({ sequence, direction }: FullClaim): number =>
        distance(direction, hitreg.spreadDirections({ direction }, spread, sequence)[0] as Vec3);
      return Array.from({ length: 16 }, () => another(claim, client))
        .sort((a, b) => miss(a) - miss(b))
        .slice(0, 1);
    },
  },
  abusedFavor: { forge: (claim, context) => [{ ...claim, target: aimedAt(claim, context)?.id }] },
  // With fire times spaced as the weapon's would be.
  flood: {
    forge: (claim, { client, weapon }) =>
      Array.from({ length: 20 }, (_, index) => ({
        ...another(claim, client),
        clientTimeMs: claim.clientTimeMs + index * weapon.cooldownMs,
      })),
  },
  rageAim,
  silentAim,
  silentBodyAim,
  triggerbot,
  smoothAim,
  wallhack: { seesThroughWalls: true },
  speedHack: { speedMultiplier: 2 },
  // It steps up to the nearest enemy, fires, and steps back.
  hop: {
    displace(position, others, nowMs) {
      const enemy = nowMs % HOP_EVERY_MS < HOP_MS ? nearest(position, others) : undefined;
      return enemy && along(enemy.position, directionTo(enemy.position, position), 1.5);
    },
    steer(intent, context) {
      const sinceMs = context.sight.nowMs % HOP_EVERY_MS;
      return { ...lockOn(CHEST_HEIGHT, true)?.(intent, context), fire: sinceMs > HOP_MS / 2 && sinceMs < HOP_MS };
    },
  },
};

export const CHEATS: readonly CheatName[] = Object.freeze(Object.keys(CHEATS_BY_NAME) as CheatName[]);
