// The packet from a client to its server.

import type { RecoilStep, Vec3 } from "../../generated/types.js";
import { Kind, Reader, type Writer } from "./bytes.js";
import { STREAMS } from "./changes.js";
import { BLANK_COMMAND } from "./command.js";
import { type Row, readRow, writeRow } from "./rows.js";

/** How many frames before the newest a batch acknowledges. */
export const ACKNOWLEDGED_FRAMES = 14;
export const MOST_COMMANDS = 4;
export const MOST_SHOTS = 64;
const [HAS_UP, HAS_CAMERA, HAS_POSITION, HAS_RECOIL, HAS_DRAWN] = [1, 2, 4, 8, 16];

/** Its weapon and its target are numbers in the connection's dictionary. */
export interface BatchShot {
  sequence: number;
  /** The command that holds the input with which it was fired. */
  command: number;
  viewTimeMs: number;
  clientTimeMs: number;
  weapon: number;
  target: number;
  origin: Vec3;
  direction: Vec3;
  up: Vec3 | undefined;
  camera: Vec3 | undefined;
  /** Where the client drew its own player, if the server moves them. */
  position: Vec3 | undefined;
  /** The turn that the client drew. It says what the shot was aimed at; the core applies its own. */
  recoil?: RecoilStep;
  /** For a target who is missing from the frames on screen: the two that they were drawn from, and where the shot met them. */
  drawn?: { frames: readonly [number, number]; point: Vec3 };
}

export interface Batch {
  connection: number;
  /** The newest snapshot's time, plus how long the client has held it: the server's clock less a round trip. */
  echoMs: number;
  /** How many words and answers the client has. */
  words: number;
  answers: number;
  /** How many characters it has of each stream of changes. Those that are left out are 0. */
  changes?: readonly number[];
  /** The newest frame that it has, and a bit for each of those before it. */
  received?: { frame: number; earlier: number };
  /** The number of the last of `commands`. */
  command: number;
  commands: readonly Row[];
  shots: readonly BatchShot[];
}

export function writeBatch(writer: Writer, batch: Batch): Uint8Array<ArrayBuffer> {
  writer.begin(Kind.Batch);
  writer.whole(batch.connection);
  writer.double(batch.echoMs);
  writer.whole(batch.words);
  writer.whole(batch.answers);
  writer.whole(batch.command);
  let base = BLANK_COMMAND;
  writer.list(batch.commands, (row) => {
    writeRow(writer, row, base);
    base = row;
  });
  writer.list(batch.shots, (shot) => {
    writer.whole(shot.sequence);
    writer.whole(batch.command - shot.command);
    writer.double(shot.viewTimeMs);
    writer.float(shot.clientTimeMs - shot.viewTimeMs);
    writer.whole(shot.weapon);
    writer.whole(shot.target);
    const flags = (shot.up ? HAS_UP : 0) | (shot.camera ? HAS_CAMERA : 0) | (shot.position ? HAS_POSITION : 0);
    writer.whole(flags | (shot.recoil ? HAS_RECOIL : 0) | (shot.drawn ? HAS_DRAWN : 0));
    for (const vector of [shot.origin, shot.direction, shot.up, shot.camera, shot.position])
      if (vector) writer.vec3(vector);
    if (shot.drawn) {
      for (const frame of shot.drawn.frames) writer.whole(frame);
      writer.vec3(shot.drawn.point);
    }
    if (!shot.recoil) return;
    writer.float(shot.recoil.yawDegrees ?? 0);
    writer.float(shot.recoil.pitchDegrees ?? 0);
  });
  writer.list(batch.changes ?? [], (count) => writer.whole(count));
  writer.whole(batch.received?.frame ?? 0);
  writer.whole(batch.received?.earlier ?? 0);
  return writer.seal();
}

export function readBatch(packet: unknown): Batch | null {
  const reader = Reader.open(packet, Kind.Batch);
  if (!reader) return null;
  const connection = reader.whole();
  const [echoMs, words, answers, command] = [reader.time(), reader.whole(), reader.whole(), reader.whole()];
  let base = BLANK_COMMAND;
  const commands = reader.list(MOST_COMMANDS, () => {
    base = readRow(reader, base);
    return base;
  });
  const shots = reader.list(MOST_SHOTS, () => readShot(reader, command));
  const changes = reader.list(STREAMS, () => reader.whole());
  const received = { frame: reader.whole(), earlier: reader.whole((1 << ACKNOWLEDGED_FRAMES) - 1) };
  return reader.isDone() ? { connection, echoMs, words, answers, changes, received, command, commands, shots } : null;
}

/** Its numbers are the core's to check. */
function readShot(reader: Reader, newestCommand: number): BatchShot {
  const [sequence, command, viewTimeMs] = [reader.whole(), newestCommand - reader.whole(), reader.double()];
  const [clientTimeMs, weapon, target] = [viewTimeMs + reader.float(), reader.whole(), reader.whole()];
  const [flags, origin, direction] = [reader.whole(), reader.vec3(), reader.vec3()];
  const [up, camera] = [flags & HAS_UP ? reader.vec3() : undefined, flags & HAS_CAMERA ? reader.vec3() : undefined];
  const position = flags & HAS_POSITION ? reader.vec3() : undefined;
  const drawn =
    flags & HAS_DRAWN ? { frames: [reader.whole(), reader.whole()] as const, point: reader.vec3() } : undefined;
  const recoil = flags & HAS_RECOIL ? { yawDegrees: reader.float(), pitchDegrees: reader.float() } : undefined;
  return {
    sequence,
    command,
    viewTimeMs,
    clientTimeMs,
    weapon,
    target,
    origin,
    direction,
    up,
    camera,
    position,
    recoil,
    drawn,
  };
}
