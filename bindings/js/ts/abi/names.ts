import { describe, HitregError, wrongType } from "../error.js";
import { StruckCode } from "../generated/abi.js";
import type { Id, LevelDef, Zone } from "../generated/types.js";

export interface Label {
  id?: Id | undefined;
  material?: string | undefined;
}

interface HitboxNames {
  name: string;
  zone: Zone;
}

export interface RigNames {
  hitboxes: HitboxNames[];
  /** The numbers of the stances and clips that have been asked for so far. */
  stances: Map<string, number>;
  clips: Map<string, number>;
}

export interface PlayerEntry {
  id: Id;
  handle: number;
  rig: RigNames;
}

interface SolidEntry extends Label {
  id: Id;
  handle: number;
}

export function isId(value: unknown): value is Id {
  return typeof value === "string" || Number.isFinite(value);
}

/** Ids that are whole numbers below this are looked up in a list, in a third of a Map's time. */
const LISTED_IDS = 4096;

function isListed(id: unknown): id is number {
  return typeof id === "number" && (id & (LISTED_IDS - 1)) === id;
}

/** The host's ids for one kind of thing, and the core's handles. */
class Registry<T extends { id: Id; handle: number }> {
  readonly #kind: string;
  readonly #present = new Map<unknown, T>();
  readonly #listed: (T | undefined)[] = [];
  /** Those who have left but may still be in the history: each stays until its slot is used again. */
  readonly #departed = new Map<unknown, T>();
  readonly #bySlot: T[] = [];

  constructor(kind: string) {
    this.#kind = kind;
  }

  add(entry: T): void {
    const slot = entry.handle & 0xffff;
    const former = this.#bySlot[slot];
    if (former && this.#departed.get(former.id) === former) this.#departed.delete(former.id);
    this.#bySlot[slot] = entry;
    this.#present.set(entry.id, entry);
    this.#list(entry.id, entry);
  }

  remove(entry: T): void {
    this.#present.delete(entry.id);
    this.#list(entry.id, undefined);
    this.#departed.set(entry.id, entry);
  }

  /** The handle of anything that is present or lately was, and otherwise 0, which matches nothing. */
  handleOf(id: unknown): number {
    return (this.#find(id) ?? this.#departed.get(id))?.handle ?? 0;
  }

  require(id: Id): T {
    return this.#find(id) ?? this.#refuse(id);
  }

  /** The handle of anything that is present or lately was. */
  requireRecent(id: Id): number {
    return this.handleOf(id) || this.require(id).handle;
  }

  named(handle: number): T {
    return this.#bySlot[handle & 0xffff] as T;
  }

  #find(id: unknown): T | undefined {
    return isListed(id) ? this.#listed[id] : this.#present.get(id);
  }

  #list(id: Id, entry: T | undefined): void {
    if (!isListed(id)) return;
    while (this.#listed.length <= id) this.#listed.push(undefined);
    this.#listed[id] = entry;
  }

  #refuse(id: Id): never {
    if (!isId(id)) throw wrongType("id", "a string or a number", id);
    throw new HitregError("notFound", `id: there is no ${this.#kind} ${describe(id)} in this world; add it first`);
  }
}

export type BuiltLevel = { handle: number; names: LevelNames };

/** What the host calls the meshes of a level, and then its solids. */
export class LevelNames {
  readonly labels: readonly Label[];
  readonly #meshCount: number;
  #solids: Map<unknown, number> | undefined;

  constructor(def: LevelDef) {
    const [meshes, solids] = [Object.values(def.meshes ?? []), Object.values(def.solids ?? [])];
    this.#meshCount = meshes.length;
    this.labels = [...meshes, ...solids].map(({ id, material }) => ({
      id: id ?? undefined,
      material: material ?? undefined,
    }));
  }

  /** The label and the index of the solid with this id; of several, the last. */
  requireSolid(id: Id): [Label, number] {
    if (!isId(id)) throw wrongType("id", "a string or a number", id);
    this.#solids ??= new Map(this.labels.slice(this.#meshCount).map((label, index) => [label.id, index]));
    const index = this.#solids.get(id);
    if (index === undefined) throw new HitregError("notFound", `id: the level has no solid ${describe(id)}`);
    return [this.labels[this.#meshCount + index] as Label, index];
  }
}

/** What the host calls everything in one world. The core's results hold numbers, and these turn them back. */
export class Names {
  readonly players = new Registry<PlayerEntry>("player");
  readonly solids = new Registry<SolidEntry>("solid");
  readonly rigs: RigNames[] = [];
  readonly rigsByName = new Map<string, RigNames>();
  readonly weapons: string[] = [];
  readonly weaponNumbers = new Map<unknown, number>();
  level: LevelNames;

  constructor(level: LevelNames) {
    this.level = level;
  }
}

export function hitboxOf(names: Names, rig: number, hitbox: number): HitboxNames {
  return (names.rigs[rig] as RigNames).hitboxes[hitbox] as HitboxNames;
}

/** Of what a ray ended in. */
export function labelOf(names: Names, struck: number, subject: number): Label | undefined {
  if (struck === StruckCode.player) return names.players.named(subject);
  if (struck === StruckCode.solid) return names.solids.named(subject);
  return struck === StruckCode.level ? names.level.labels[subject] : undefined;
}
