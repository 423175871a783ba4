// What the snapshots of many clients have in common: the dictionary, and each frame's rows.

import type { Id } from "../../generated/types.js";
import { type ActorState, rowOfState } from "../packets/actor.js";
import { Writer } from "../packets/bytes.js";
import { EXPIRY_FRAMES, type FrameStamp, playerKey, solidKey } from "../packets/entities.js";
import { Dictionary } from "../packets/reliable.js";
import { rowOfSolid, type SolidState } from "../packets/solid.js";
import type { Definitions } from "./definitions.js";
import { Entity, KEPT_FRAMES } from "./entity.js";
import type { Flight } from "./flights.js";

/** Words beyond those of the players and solids that are present, at which a broadcast takes no newcomers. */
const SPARE_WORDS = 256;
/** The ids of those who have left are forgotten after one or two spans of this many snapshots. */
const SWEEP_FRAMES = 100;

/** What one snapshot is made from. */
export interface WorldState {
  timeMs: number;
  players: ActorState[];
  solids: SolidState[];
  flights: Flight[];
}

export class Broadcast {
  readonly dictionary = new Dictionary();
  readonly definitions: Definitions;
  /** The latest, oldest first. */
  readonly frames: FrameStamp[] = [];
  /** In the order of their keys, with those that have gone and that a client may still have. */
  entities: Entity[] = [];
  /** What has been written for this frame's snapshots. */
  readonly pieces = new Writer();
  readonly hidesUnseen: boolean;
  /** How many snapshots have been made from it. */
  viewers = 0;
  readonly #byKey = new Map<number, Entity>();
  readonly #players = new Map<Id, Entity>();
  readonly #freeSlots: number[] = [];
  /** That of the definitions, when their names were last numbered. */
  #revision = -1;
  #state: WorldState | undefined;

  constructor(definitions: Definitions, hidesUnseen: boolean) {
    [this.definitions, this.hidesUnseen] = [definitions, hidesUnseen];
    for (const weapon of definitions.weapons.keys()) this.dictionary.number(weapon);
  }

  /** A newcomer is sent the whole dictionary, with a place for each player who has left. */
  acceptsJoins(players: number): boolean {
    return (
      this.dictionary.count < this.#names().length + 2 * (players + (this.#state?.solids.length ?? 0)) + SPARE_WORDS
    );
  }

  /** Each snapshot's `state` is a new object. */
  frame(state: WorldState): FrameStamp {
    if (this.#state !== state && this.frames.push(this.#next(state)) > KEPT_FRAMES) this.frames.shift();
    this.#state = state;
    return this.frames.at(-1) as FrameStamp;
  }

  /** Every entity's slot is below this. */
  get slots(): number {
    return this.#byKey.size + this.#freeSlots.length;
  }

  entity(key: number): Entity | undefined {
    return this.#byKey.get(key);
  }

  player(id: Id): Entity | undefined {
    return this.#players.get(id);
  }

  #next({ timeMs, players, solids }: WorldState): FrameStamp {
    const { dictionary, definitions } = this;
    const [number, known] = [(this.frames.at(-1)?.number ?? 0) + 1, this.entities.length];
    this.pieces.begin();
    const isSweep = number % SWEEP_FRAMES === 0;
    if (isSweep) dictionary.sweep();
    if (isSweep || this.#revision !== definitions.revision) for (const name of this.#names()) dictionary.number(name);
    this.#revision = definitions.revision;
    for (const state of players) {
      const entity = this.#entityOf(playerKey(dictionary.number(state.id)), state.id);
      entity.set(number, rowOfState(state, dictionary), state.position);
    }
    for (const solid of solids) {
      const entity = this.#entityOf(solidKey(dictionary.number(solid.definition)), null);
      entity.set(number, rowOfSolid(solid), solid.position);
    }
    if (this.entities.length > known) this.entities.sort((a, b) => a.key - b.key);
    if (this.entities.length > players.length + solids.length)
      this.entities = this.entities.filter((entity) => entity.frame === number || this.#lingers(entity, number));
    return { number, timeMs };
  }

  #entityOf(key: number, id: Id | null): Entity {
    let entity = this.#byKey.get(key);
    if (entity) return entity;
    entity = new Entity(key, this.#freeSlots.pop() ?? this.#byKey.size, id);
    this.entities.push(entity);
    this.#byKey.set(key, entity);
    if (id !== null) this.#players.set(id, entity);
    return entity;
  }

  /** Notes that it is not in a frame, and forgets it once every client has. */
  #lingers(entity: Entity, frame: number): boolean {
    entity.setAbsent();
    if (frame - entity.frame <= EXPIRY_FRAMES + 1) return true;
    this.#byKey.delete(entity.key);
    if (entity.id !== null && this.#players.get(entity.id) === entity) this.#players.delete(entity.id);
    this.#freeSlots.push(entity.slot);
    return false;
  }

  /**
   * A client may claim any weapon, so each has a number, and keeps it while nobody holds it. So has each stance and clip,
   * where a new word would tell what a hidden enemy has begun to do.
   */
  #names(): string[] {
    const { weapons, poseNames } = this.definitions;
    return [...weapons.keys(), ...(this.hidesUnseen ? [...poseNames.values()].flat() : [])];
  }
}
