// Keeps one client up to date on the players and moving solids, by differences from what it has acknowledged.

import type { Batch } from "../packets/batch.js";
import { wholeBytes } from "../packets/bytes.js";
import type { Broadcast } from "./broadcast.js";
import { type Entity, KEPT_FRAMES, ringIndex, Shown, type Update } from "./entity.js";
import { allot } from "./priority.js";
import { Replica } from "./replica.js";
import type { Viewer } from "./viewer.js";

/** How long a client may go on drawing from a snapshot, as the server counts. */
const ON_SCREEN_FRAMES = 12;
/** So many bits are still a small integer in V8, which takes no allocation. */
const RECEIVED_BITS = 30;

export class Replicator {
  readonly #broadcast: Broadcast;
  /** By their entities' slots. */
  readonly #replicas: (Replica | undefined)[] = [];
  /** What each of the latest snapshots showed of each slot: a ring of rows. */
  #sent = new Uint8Array(0);
  #slots = 0;
  /** The newest frame that has been sent, and that the client is known to have. */
  #newest = 0;
  #acknowledged = 0;
  /**
   * A bit for each frame, back from `#acknowledged`, that has been acknowledged since the last snapshot. The next takes them
   * in, when it visits each replica.
   */
  #received = 0;

  constructor(broadcast: Broadcast) {
    this.#broadcast = broadcast;
  }

  /** Word of a frame that comes after word of a later one is passed over. What that frame held is sent again. */
  acknowledge({ frame, earlier }: NonNullable<Batch["received"]>): void {
    if (frame <= this.#acknowledged || !this.#isKept(frame)) return;
    const step = Math.min(frame - this.#acknowledged, RECEIVED_BITS);
    const fresh = ((earlier << 1) | 1) & ((1 << step) - 1);
    this.#received = ((this.#received << step) | fresh) & ((1 << RECEIVED_BITS) - 1);
    this.#acknowledged = frame;
  }

  /** The updates for a snapshot, in the order of their keys and within so many bytes. */
  write(frame: number, viewer: Viewer, room: number): Update[] {
    const { entities, pieces, slots } = this.#broadcast;
    if (slots > this.#slots) this.#widen(2 * slots);
    // This snapshot takes the oldest one's row, a slot at a time, once that has been read.
    const row = ringIndex(frame) * this.#slots;
    const due: Update[] = [];
    for (const entity of entities) {
      const replica = this.#follow(entity, frame, viewer);
      this.#sent[row + entity.slot] = Shown.Nothing;
      if (replica && !replica.isSettled(frame)) due.push(replica.update(pieces, frame, false));
    }
    const updates = bytesOfUpdates(due) <= room ? due : this.#thin(due, frame, viewer, room);
    for (const { slot } of updates) {
      const replica = this.#replicas[slot] as Replica;
      replica.noteSent(frame);
      this.#sent[row + slot] = replica.shown;
    }
    this.#newest = frame;
    this.#received = 0;
    return updates;
  }

  /**
   * Whether a client could be drawing a player from these two frames in place of those up to `shown`, and by the server's
   * own doing: both were sent, the player was in sight throughout, and a snapshot has since been short of room for them.
   */
  mayDrawFrom(key: number, [from, to]: readonly [number, number], shown: number): boolean {
    const replica = this.#replicaOf(this.#broadcast.entity(key));
    if (!replica || replica.thinnedAt < from || from < replica.seenFrom || Math.max(to, shown) > replica.seenTo)
      return false;
    const holds = (frame: number): boolean => [Shown.Whole, Shown.Hidden].includes(this.#shownIn(frame, replica));
    return [from, to].every((frame) => holds(frame) || holds(frame + 1));
  }

  /** Whether one of the snapshots that may be on screen was short of room for it. */
  isInexact(key: number, newest: number): boolean {
    return (this.#replicaOf(this.#broadcast.entity(key))?.thinnedAt ?? -1) > Math.max(0, newest - ON_SCREEN_FRAMES);
  }

  #replicaOf(entity: Entity | undefined): Replica | undefined {
    const replica = entity && this.#replicas[entity.slot];
    return replica?.entity === entity ? replica : undefined;
  }

  /** Nothing for what has gone, if the client knows that or never had it. */
  #follow(entity: Entity, frame: number, viewer: Viewer): Replica | undefined {
    let replica = this.#replicaOf(entity);
    if (replica && !this.#takeReceived(replica)) replica = this.#replicas[entity.slot] = undefined;
    if (entity.frame !== frame) {
      replica?.follow(frame, Shown.Gone);
      return replica;
    }
    replica ??= this.#add(entity, frame);
    replica.follow(frame, viewer.sees(entity) ? Shown.Whole : Shown.Hidden);
    return replica;
  }

  /** False if the client has heard that it has gone. */
  #takeReceived(replica: Replica): boolean {
    for (let frame = this.#acknowledged, bits = this.#received; bits !== 0; frame--, bits >>= 1) {
      const shown = bits & 1 ? this.#shownIn(frame, replica) : Shown.Nothing;
      if (shown === Shown.Gone && replica.shown === Shown.Gone && frame >= replica.changedAt) return false;
      if (shown === Shown.Nothing || shown === Shown.Gone || frame <= replica.acknowledgedAt) continue;
      replica.acknowledgedAt = frame;
      replica.acknowledged = shown;
    }
    return true;
  }

  #shownIn(frame: number, { entity }: Replica): Shown {
    return this.#isKept(frame) ? (this.#sent[ringIndex(frame) * this.#slots + entity.slot] as Shown) : Shown.Nothing;
  }

  #isKept(frame: number): boolean {
    return frame <= this.#newest && frame > this.#newest - KEPT_FRAMES;
  }

  #add(entity: Entity, frame: number): Replica {
    const { slot } = entity;
    for (let at = 0; at < KEPT_FRAMES; at++) this.#sent[at * this.#slots + slot] = Shown.Nothing;
    const replica = new Replica(entity, frame);
    this.#replicas[slot] = replica;
    return replica;
  }

  #widen(slots: number): void {
    const sent = new Uint8Array(KEPT_FRAMES * slots);
    for (let at = 0; at < KEPT_FRAMES; at++)
      sent.set(this.#sent.subarray(at * this.#slots, (at + 1) * this.#slots), at * slots);
    while (this.#replicas.length < slots) this.#replicas.push(undefined);
    [this.#sent, this.#slots] = [sent, slots];
  }

  #thin(due: Update[], frame: number, viewer: Viewer, room: number): Update[] {
    const replicaOf = ({ slot }: Update): Replica => this.#replicas[slot] as Replica;
    const candidates = due.map((update) => replicaOf(update).candidate(this.#broadcast.pieces, frame, viewer, update));
    allot(candidates, room);
    for (const { full, chosen } of candidates) if (chosen !== full) replicaOf(full).thinnedAt = frame;
    return candidates.map(({ chosen }) => chosen).filter((update) => update !== null);
  }
}

/** With their keys, each of which is written as the step from the one before. */
export function bytesOfUpdates(updates: Update[]): number {
  let bytes = 0;
  let lastKey = 0;
  for (const { key, length } of updates) {
    bytes += wholeBytes(key - lastKey) + length;
    lastKey = key;
  }
  return bytes;
}
