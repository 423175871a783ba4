// What a server keeps for one player.

import type { Id, PlayerDef, Vec3 } from "../../generated/types.js";
import { ZERO } from "../math.js";
import type { ActorState } from "../packets/actor.js";
import type { Connection } from "./connection.js";
import type { Exposure, Spot } from "./exposure.js";
import type { Trail } from "./trail.js";

export interface Player {
  state: ActorState;
  velocity: Vec3;
  connection: Connection | null;
  /** How often the weapon in their hand has changed. */
  swaps: number;
  /** The last snapshot that showed them alive. */
  aliveMs: number;
  /** Only for a client that the server moves. */
  exposure: Exposure | null;
  trail: Trail;
  /** As the last tick recorded them, where that is short of `state` and no command has been played since. */
  shown: ActorState | null;
  /** A hook may take them out at any command. */
  hasLeft: boolean;
}

/** One plain literal, which is then changed in place. V8 gives each spread copy a shape of its own, and reads of them are slow. */
export function firstStateOf(id: Id, { rig, team, weapon, scale }: PlayerDef): ActorState {
  return {
    id,
    rig,
    team: team ?? null,
    weapon: weapon ?? null,
    alive: true,
    health: 0,
    position: ZERO,
    yawDegrees: 0,
    pitchDegrees: 0,
    stance: null,
    animation: null,
    emoting: false,
    scale: scale ?? 1,
    teleportCount: 0,
  };
}

export function spotOf({ state, connection }: Player, firedMs?: number): Spot {
  return { position: state.position, stance: state.stance, command: connection?.playout.played ?? 0, firedMs };
}
