import type { Id, Vec3 } from "../../generated/types.js";
import type { World } from "../../types/api.js";
import { unlessRefused } from "../game.js";
import { distance, facing } from "../math.js";
import type { ActorState } from "../packets/actor.js";
import type { Broadcast } from "./broadcast.js";
import type { Entity } from "./entity.js";

/** What is straight ahead counts as this share of its distance away, and what is 30° off as all of it. */
const [AHEAD_SHARE, WIDEST_COSINE] = [0.05, Math.cos(Math.PI / 6)];

/** A client's player at one snapshot: what they may be told of, and what matters most to them. */
export class Viewer {
  readonly id: Id;
  readonly position: Vec3;
  readonly #world: World;
  readonly #broadcast: Broadcast;
  readonly #state: ActorState;
  /** What it marks the entities in its sight with. */
  readonly #number: number;
  #aim: Vec3 | undefined;

  /** After the broadcast has made its frame. It holds until that has another viewer. */
  constructor(world: World, broadcast: Broadcast, state: ActorState) {
    this.id = state.id;
    this.position = state.position;
    this.#world = world;
    this.#broadcast = broadcast;
    this.#state = state;
    this.#number = ++broadcast.viewers;
    if (!broadcast.hidesUnseen) return;
    this.#mark(this.id);
    for (const id of world.visibleTo(this.id)) this.#mark(id);
  }

  sees({ id, seenBy }: Entity): boolean {
    return seenBy === this.#number || id === null || !this.#broadcast.hidesUnseen;
  }

  seesPlayer(id: Id): boolean {
    return !this.#broadcast.hidesUnseen || this.#broadcast.player(id)?.seenBy === this.#number;
  }

  /** Of a line, what they may be told of. */
  visiblePart(line: { from: Vec3; to: Vec3 }): { from: Vec3; to: Vec3 } | null {
    if (!this.#broadcast.hidesUnseen) return line;
    return unlessRefused(() => this.#world.visiblePart(this.id, line.from, line.to));
  }

  /** The distance to a point, shortened near the crosshair, where the next shot will go. */
  remoteness(point: Vec3): number {
    this.#aim ??= facing(this.#state.yawDegrees, this.#state.pitchDegrees);
    const [from, aim, away] = [this.position, this.#aim, distance(this.position, point)];
    const cosine = ((point.x - from.x) * aim.x + (point.y - from.y) * aim.y + (point.z - from.z) * aim.z) / away || 0;
    return away * Math.min(1, AHEAD_SHARE + (1 - cosine) / (1 - WIDEST_COSINE));
  }

  #mark(id: Id): void {
    const entity = this.#broadcast.player(id);
    if (entity) entity.seenBy = this.#number;
  }
}
