// The packet from a server to a client.

import type { Vec3, WeaponStatus } from "../../generated/types.js";
import type { Motion } from "../../types/client.js";
import { Kind, MOST_BYTES, type Piece, Reader, type Writer } from "./bytes.js";
import { STREAMS, type StreamPiece } from "./changes.js";
import { type EntityUpdate, type FrameStamp, readUpdate } from "./entities.js";
import { type Path, readPath } from "./paths.js";
import type { Unacknowledged } from "./reliable.js";
import { readPiece, writePiece } from "./supplement.js";

/** Of a count of rounds or a round trip. The core takes no more. */
const LARGEST = 1e9;
/** The counts of the paths and the updates, and the checksum. */
export const TRAILER_BYTES = 8;

/** A hit, by the numbers of its target, zone and outcome; or, where the target is 0, word that the shot has been dealt with. */
export interface Answer {
  sequence: number;
  target: number;
  zone: number;
  outcome: number;
}

interface SnapshotHeader {
  connection: number;
  answers: Unacknowledged<Answer>;
  changes: StreamPiece[];
  roundTripMs: number;
  /** The number of the client's own id, the last of its commands to be played, and where that left it. */
  self: number;
  command: number;
  motion: Motion;
  /** Counts the changes of the weapon in hand. Each starts a draw, even one that no snapshot showed. */
  swaps: number;
  /** A `WeaponStatus`, with the number of its weapon, if that weapon has a magazine. */
  status: (Omit<WeaponStatus, "weapon"> & { weapon: number }) | null;
  frame: FrameStamp;
  /** The time of the frame before, if the client was sent it. */
  previousMs: number | null;
}

export interface Snapshot extends SnapshotHeader {
  paths: Path[];
  updates: EntityUpdate[];
}

/** What `writeUpdate` wrote for a key. */
export interface WrittenUpdate extends Piece {
  key: number;
}

/** Begins a snapshot, which `finishSnapshot` ends. */
export function writeHeader(writer: Writer, header: SnapshotHeader): void {
  const { answers, motion, status, frame, previousMs } = header;
  writer.begin(Kind.Snapshot);
  writer.whole(header.connection);
  writer.whole(answers.skipped);
  writer.list(answers.items, ({ sequence, target, zone, outcome }) => {
    writer.whole(sequence);
    writer.whole(target);
    writer.whole(zone);
    writer.whole(outcome);
  });
  writer.list(header.changes, (piece) => writePiece(writer, piece));
  writer.whole(header.swaps);
  writer.whole(Math.round(header.roundTripMs));
  writer.whole(header.self);
  writer.whole(header.command);
  writer.vec3(motion.position);
  writer.vec3(motion.velocity);
  writer.whole(Number(status !== null));
  if (status) {
    writer.whole(status.weapon);
    writer.whole(status.loaded);
    writer.whole(Math.ceil(status.reloadLeftMs));
    writer.whole(status.sequence ?? 0);
  }
  writer.whole(frame.number);
  writer.double(frame.timeMs);
  writer.whole(Number(previousMs !== null));
  if (previousMs !== null) writer.double(previousMs);
}

/** From what is already written in `pieces`. The updates are in the order of their keys. */
export function finishSnapshot(
  writer: Writer,
  pieces: Writer,
  paths: Piece[],
  updates: WrittenUpdate[],
): Uint8Array<ArrayBuffer> {
  writer.whole(paths.length);
  for (const path of paths) writer.append(pieces, path);
  writer.whole(updates.length);
  let lastKey = 0;
  for (const update of updates) {
    writer.whole(update.key - lastKey);
    writer.append(pieces, update);
    lastKey = update.key;
  }
  return writer.seal();
}

/** The game's `move` is run from these, and must be able to give finite numbers back. NaN fails too. */
function isUsable({ x, y, z }: Vec3): boolean {
  return Math.abs(x) + Math.abs(y) + Math.abs(z) < 1e15;
}

function readStatus(reader: Reader): Snapshot["status"] {
  return {
    weapon: reader.whole(),
    loaded: reader.whole(LARGEST),
    reloadLeftMs: reader.whole(),
    sequence: reader.whole(),
  };
}

function readAnswer(reader: Reader): Answer {
  return { sequence: reader.whole(), target: reader.whole(), zone: reader.whole(), outcome: reader.whole() };
}

export function readSnapshot(packet: unknown): Snapshot | null {
  const reader = Reader.open(packet, Kind.Snapshot);
  if (!reader) return null;
  let key = 0;
  const snapshot: Snapshot = {
    connection: reader.whole(),
    answers: { skipped: reader.whole(), items: reader.list(MOST_BYTES, () => readAnswer(reader)) },
    changes: reader.list(STREAMS, () => readPiece(reader)),
    swaps: reader.whole(),
    roundTripMs: reader.whole(LARGEST),
    self: reader.whole(),
    command: reader.whole(),
    motion: { position: reader.vec3(), velocity: reader.vec3() },
    status: reader.list(1, () => readStatus(reader))[0] ?? null,
    frame: { number: reader.whole(), timeMs: reader.time() },
    previousMs: reader.list(1, () => reader.time())[0] ?? null,
    paths: reader.list(MOST_BYTES, () => readPath(reader)),
    updates: reader.list(MOST_BYTES, () => {
      key += reader.whole();
      return readUpdate(reader, key);
    }),
  };
  return reader.isDone() && isUsable(snapshot.motion.position) && isUsable(snapshot.motion.velocity) ? snapshot : null;
}
