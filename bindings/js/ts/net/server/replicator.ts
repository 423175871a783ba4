// Keeps one client up to date on the players and moving solids, by differences from what it has acknowledged.

import { ACKNOWLEDGED_FRAMES, type Batch } from "../packets/batch.js";
import { type Piece, wholeBytes } from "../packets/bytes.js";
import type { WrittenUpdate } from "../packets/snapshot.js";
import type { Broadcast } from "./broadcast.js";
import { type Entity, KEPT_FRAMES, Shown } from "./entity.js";
import { allot } from "./priority.js";
import { Replica } from "./replica.js";
import type { Viewer } from "./viewer.js";

/** How long a client may go on drawing from a snapshot, as the server counts. */
const ON_SCREEN_FRAMES = 12;

interface Update extends WrittenUpdate {
  replica: Replica;
}

export class Replicator {
  readonly #broadcast: Broadcast;
  /** By their entities' slots. */
  readonly #replicas: (Replica | undefined)[] = [];
  /** What each of the latest snapshots showed of each slot: a ring of rows. */
  #sent = new Uint8Array(0);
  #slots = 0;
  /** A ring too, of each snapshot's frame. It is negative once the client is known to have it. */
  readonly #frames = new Float64Array(KEPT_FRAMES);
  /** Those that have been acknowledged since the last snapshot. The next takes them in, when it visits each replica. */
  #received: number[] = [];

  constructor(broadcast: Broadcast) {
    this.#broadcast = broadcast;
  }

  acknowledge({ frame, earlier }: NonNullable<Batch["received"]>): void {
    for (let back = 0; back <= ACKNOWLEDGED_FRAMES && back < frame; back++) {
      const number = frame - back;
      if ((back > 0 && !((earlier >> (back - 1)) & 1)) || this.#frames[number % KEPT_FRAMES] !== number) continue;
      this.#frames[number % KEPT_FRAMES] = -number;
      this.#received.push(number);
    }
  }

  /** The updates for a snapshot, in the order of their keys and within so many bytes. */
  write(frame: number, viewer: Viewer, room: number): WrittenUpdate[] {
    const { entities, pieces } = this.#broadcast;
    const due: Update[] = [];
    for (const entity of entities) {
      const replica = this.#follow(entity, frame, viewer);
      if (replica && !replica.isSettled(frame))
        due.push({ key: entity.key, piece: replica.update(pieces, frame, false), replica });
    }
    const updates = bytesOfUpdates(due) <= room ? due : this.#thin(due, frame, viewer, room);
    const row = this.#beginRow(frame);
    for (const { replica } of updates) {
      replica.noteSent(frame);
      this.#sent[row + replica.entity.slot] = replica.shown;
    }
    this.#received = [];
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
    for (const frame of this.#received) {
      const shown = this.#shownIn(frame, replica);
      if (shown === Shown.Gone && replica.shown === Shown.Gone && frame >= replica.changedAt) return false;
      if (shown === Shown.Nothing || shown === Shown.Gone || frame <= replica.acknowledgedAt) continue;
      replica.acknowledgedAt = frame;
      replica.acknowledged = shown;
    }
    return true;
  }

  #shownIn(frame: number, { entity }: Replica): Shown {
    const at = frame % KEPT_FRAMES;
    const isKept = Math.abs(this.#frames[at] as number) === frame;
    return isKept ? (this.#sent[at * this.#slots + entity.slot] as Shown) : Shown.Nothing;
  }

  #add(entity: Entity, frame: number): Replica {
    const { slot } = entity;
    if (slot >= this.#slots) this.#widen(Math.max(32, 2 * slot));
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

  /** Takes the oldest snapshot's row for a new one, and returns where it starts. */
  #beginRow(frame: number): number {
    const row = (frame % KEPT_FRAMES) * this.#slots;
    this.#frames[frame % KEPT_FRAMES] = frame;
    this.#sent.fill(Shown.Nothing, row, row + this.#slots);
    return row;
  }

  #thin(due: Update[], frame: number, viewer: Viewer, room: number): Update[] {
    const candidates = due.map(({ replica, piece }) => replica.candidate(this.#broadcast.pieces, frame, viewer, piece));
    allot(candidates, room);
    return due.filter((update, at) => {
      const piece: Piece | null | undefined = candidates[at]?.piece;
      if (piece !== update.piece) update.replica.thinnedAt = frame;
      update.piece = piece ?? update.piece;
      return piece;
    });
  }
}

/** With their keys, each of which is written as the step from the one before. */
export function bytesOfUpdates(updates: WrittenUpdate[]): number {
  let [bytes, lastKey] = [0, 0];
  for (const { key, piece } of updates) {
    bytes += wholeBytes(key - lastKey) + piece.length;
    lastKey = key;
  }
  return bytes;
}
