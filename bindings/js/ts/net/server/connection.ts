// What a server keeps for one client.

import type { Claim, Id, ShotHit, Vec3 } from "../../generated/types.js";
import type { World } from "../../types/api.js";
import { clamp } from "../math.js";
import { Median } from "../median.js";
import type { ActorState } from "../packets/actor.js";
import type { Batch, BatchShot } from "../packets/batch.js";
import { MOST_BYTES, type Piece, type Writer, wholeBytes } from "../packets/bytes.js";
import type { StreamPiece } from "../packets/changes.js";
import { playerKey } from "../packets/entities.js";
import { type Dictionary, Outbox } from "../packets/reliable.js";
import { type Answer, finishSnapshot, TRAILER_BYTES, writeHeader } from "../packets/snapshot.js";
import { fitting, writeSupplements } from "../packets/supplement.js";
import type { Broadcast, WorldState } from "./broadcast.js";
import { ChangeSender } from "./change-sender.js";
import { aimAtTrueTarget } from "./drawn-target.js";
import { PathSender } from "./path-sender.js";
import { Playout } from "./playout.js";
import { bytesOfUpdates, Replicator } from "./replicator.js";
import type { StreamSender } from "./stream-sender.js";
import { Viewer } from "./viewer.js";
import { WordSender } from "./word-sender.js";

const LONGEST_ROUND_TRIP_MS = 2000;
/** More sequence numbers than a client repeats at once. Where they wrap, it is half a lap at most. */
const SHOTS_REMEMBERED = 512;
const MOST_ANSWERS = 1024;
/** The most of a snapshot that answers take, and that names and changes do. */
const [ANSWER_BYTES, TEXT_BYTES] = [400, 160];
/** Paths get what the players and solids leave, and this share of the room is kept for them. */
const PATH_SHARE = 0.15;

/** What a snapshot tells its own player alone. */
interface OwnState {
  state: ActorState;
  velocity: Vec3;
  swaps: number;
}

type Send = (to: Id, packet: Uint8Array<ArrayBuffer>) => void;

export class Connection {
  /** Tells its packets from those of the player's earlier connections. */
  readonly number: number;
  readonly playout = new Playout();
  readonly roundTrip = new Median();
  readonly #broadcast: Broadcast;
  readonly #dictionary: Dictionary;
  readonly #answers = new Outbox<Answer>();
  readonly #words: WordSender;
  readonly #streams: StreamSender[];
  readonly #replicator: Replicator;
  readonly #paths: PathSender;
  readonly #sequences = new Set<number>();
  readonly #remembered: number;
  /** Shots that are to be closed, oldest first, with the tick at which. */
  readonly #open: { sequence: number; tick: number }[] = [];
  #sentMs: number | null = null;
  #hasTextUnderWay = false;
  /** It grows with anything that could give a stream more to say. */
  #news = -1;

  constructor(number: number, broadcast: Broadcast) {
    [this.number, this.#broadcast, this.#dictionary] = [number, broadcast, broadcast.dictionary];
    const { definitions } = broadcast;
    this.#replicator = new Replicator(broadcast);
    [this.#words, this.#paths] = [new WordSender(this.#dictionary), new PathSender(this.#dictionary)];
    this.#streams = [...definitions.differences.map((_, stream) => new ChangeSender(definitions, stream)), this.#words];
    this.#remembered = Math.min(SHOTS_REMEMBERED, 2 ** (definitions.config.sequenceBits - 1));
  }

  /** Takes a batch's acknowledgements and its measure of the round trip. A late or repeated one has none. */
  take(batch: Batch, nowMs: number): void {
    this.#words.known = clamp(batch.words, this.#words.known, this.#dictionary.count);
    if (batch.received) this.#replicator.acknowledge(batch.received);
    this.#answers.acknowledge(batch.answers);
    if (this.#hasTextUnderWay)
      for (const [stream, count] of batch.changes?.entries() ?? []) this.#streams[stream]?.acknowledge(count);
    if (batch.command > this.playout.newest || Number.isNaN(this.roundTrip.value)) {
      this.roundTrip.add(clamp(nowMs - batch.echoMs, 0, LONGEST_ROUND_TRIP_MS), nowMs);
    }
  }

  /** Null for a shot that has come before. Any other is closed at the given tick, whatever becomes of it. */
  claim(shot: BatchShot, closingTick: number): Claim | null {
    const { sequence, viewTimeMs, clientTimeMs, origin, direction, up, camera } = shot;
    if (this.#sequences.has(sequence)) return null;
    if (this.#sequences.add(sequence).size > this.#remembered) {
      this.#sequences.delete(this.#sequences.values().next().value as number);
    }
    if (this.#open.length < MOST_ANSWERS) this.#open.push({ sequence, tick: closingTick });
    const [weapon, target] = [this.#dictionary.name(shot.weapon), this.#dictionary.word(shot.target)];
    const claim: Claim = { sequence, viewTimeMs, clientTimeMs, origin, direction };
    if (weapon !== null) claim.weapon = weapon;
    if (target !== null) claim.target = target;
    if (up) claim.up = up;
    if (camera) claim.camera = camera;
    return claim;
  }

  aimAtTrueTarget(shot: BatchShot): Vec3 | null {
    return aimAtTrueTarget(shot, this.#broadcast, this.#replicator);
  }

  /** Whether the client may be drawing this player off their true path. */
  isInexact(id: Id): boolean {
    return this.#replicator.isInexact(playerKey(this.#dictionary.find(id)), this.#broadcast.frames.at(-1)?.number ?? 0);
  }

  confirm(sequence: number, hit: ShotHit): void {
    const number = (word: Id): number => this.#dictionary.number(word);
    this.#answer({ sequence, target: number(hit.target), zone: number(hit.zone), outcome: number(hit.outcome) });
  }

  close(tick: number): void {
    for (let first = this.#open[0]; first && first.tick <= tick; first = this.#open[0]) {
      this.#answer({ sequence: first.sequence, target: 0, zone: 0, outcome: 0 });
      this.#open.shift();
    }
  }

  /** Gives `send` a snapshot, after any supplements. */
  write(writer: Writer, world: World, shared: WorldState, own: OwnState, send: Send): void {
    const [broadcast, dictionary] = [this.#broadcast, this.#dictionary];
    const frame = broadcast.frame(shared);
    const viewer = new Viewer(world, broadcast, own.state);
    const [changes, status] = [this.#changes(writer, viewer.id, send), world.weaponStatus(viewer.id)];
    writeHeader(writer, {
      connection: this.number,
      answers: { skipped: this.#answers.skipped, items: firstAnswers(this.#answers.items) },
      changes,
      roundTripMs: this.roundTrip.value || 0,
      self: dictionary.number(viewer.id),
      command: this.playout.played,
      motion: { position: own.state.position, velocity: own.velocity },
      swaps: own.swaps,
      status: status && {
        weapon: dictionary.number(status.weapon),
        loaded: status.loaded,
        reloadLeftMs: status.reloadLeftMs,
        sequence: status.sequence,
      },
      frame,
      previousMs: this.#sentMs,
    });
    this.#sentMs = frame.timeMs;
    const room = MOST_BYTES - writer.length - TRAILER_BYTES;
    const paths = this.#paths.write(broadcast.pieces, shared.flights, viewer, frame.timeMs, room);
    const updates = this.#replicator.write(frame.number, viewer, room - Math.min(bytesOf(paths), PATH_SHARE * room));
    for (let over = bytesOfUpdates(updates) + bytesOf(paths) - room; over > 0; ) over -= paths.pop()?.length ?? over;
    send(viewer.id, finishSnapshot(writer, broadcast.pieces, paths, updates));
  }

  /** The names and changes that go in the snapshot. Those that are too long to are sent as supplements. */
  #changes(writer: Writer, to: Id, send: Send): StreamPiece[] {
    const pieces: StreamPiece[] = [];
    const news = this.#broadcast.definitions.revision + this.#dictionary.count + this.#words.known;
    if (news === this.#news && !this.#hasTextUnderWay) return pieces;
    this.#news = news;
    for (const sender of this.#streams) {
      const piece = sender.piece();
      if (piece) pieces.push(piece);
    }
    this.#hasTextUnderWay = pieces.length > 0;
    return pieces.filter((piece) => {
      if (fitting(piece.text, 0, TEXT_BYTES / pieces.length) === piece.text.length) return true;
      for (const packet of writeSupplements(writer, this.number, piece)) send(to, packet);
      return false;
    });
  }

  #answer(answer: Answer): void {
    if (this.#answers.items.push(answer) > MOST_ANSWERS) this.#answers.acknowledge(this.#answers.skipped + 1);
  }
}

function bytesOf(pieces: Piece[]): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

function firstAnswers(answers: Answer[]): Answer[] {
  let bytes = 0;
  const over = answers.findIndex(({ sequence, target, zone, outcome }) => {
    bytes += wholeBytes(sequence) + wholeBytes(target) + wholeBytes(zone) + wholeBytes(outcome);
    return bytes > ANSWER_BYTES;
  });
  return over < 0 ? answers : answers.slice(0, over);
}
