// A packet is a byte for its kind and version, its fields, and a CRC-32 of all that.

import type { Vec3 } from "../../generated/types.js";
import { crc32 } from "./crc.js";

/** Of any packet. With its headers it fits the smallest datagram that IPv6 must carry. */
export const MOST_BYTES = 1200;
/** The low four bits of a packet's first byte. The high four, and the checksum, stay the same in every version. */
const VERSION = 3;
export enum Kind {
  Snapshot = 0x50,
  Batch = 0x60,
  Supplement = 0x70,
}
const CHECKSUM_BYTES = 4;
/** Seven bits in each of seven bytes: whole numbers stay exact, even when they are added up. */
const VARINT_LIMIT = 2 ** 49;

const scratch = new DataView(new ArrayBuffer(8));

export function wholeBytes(value: number): number {
  let bytes = 1;
  for (let limit = 128; value >= limit; limit *= 128) bytes++;
  return bytes;
}

/** Null unless it is a packet of this kind, in any version, and whole. */
function checked(packet: unknown, kind: Kind, longest: number): Uint8Array | null {
  const bytes = packet instanceof ArrayBuffer && packet.byteLength > 0 ? new Uint8Array(packet) : packet;
  if (!(bytes instanceof Uint8Array) || bytes.length <= CHECKSUM_BYTES || bytes.length > longest) return null;
  const end = bytes.length - CHECKSUM_BYTES;
  for (let at = 0; at < CHECKSUM_BYTES; at++) scratch.setUint8(at, bytes[end + at] as number);
  return ((bytes[0] as number) & 0xf0) === kind && scratch.getInt32(0, true) === crc32(bytes, end) ? bytes : null;
}

/** Other versions may have longer packets. */
export function isOtherVersion(packet: unknown, kind: Kind): boolean {
  return (checked(packet, kind, 8 * MOST_BYTES)?.[0] ?? kind + VERSION) !== kind + VERSION;
}

/** Some of a writer's bytes, which hold until it begins again. */
export interface Piece {
  start: number;
  length: number;
}

/** No number takes more bytes than this. */
const LONGEST_FIELD = 8;

export class Writer {
  #view = new DataView(new ArrayBuffer(512));
  #bytes = new Uint8Array(this.#view.buffer);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Without a kind, it begins pieces that are to be copied into packets. */
  begin(kind?: Kind): void {
    this.#length = 0;
    if (kind !== undefined) this.#bytes[this.#length++] = kind + VERSION;
  }

  /** What has been written since its length was `start`. */
  pieceFrom(start: number): Piece {
    return { start, length: this.#length - start };
  }

  append(from: Writer, { start, length }: Piece): void {
    const end = this.#reserve(length);
    const source = from.#view;
    const view = this.#view;
    // A piece is too short for `set` to pay for the view that it needs. The last word runs over, into spare room.
    for (let at = 0; at < length; at += 4) view.setInt32(end + at, source.getInt32(start + at, true), true);
    this.#length = end + length;
  }

  whole(value: number): void {
    let at = this.#reserve(LONGEST_FIELD);
    const bytes = this.#bytes;
    let rest = value;
    for (; rest >= 2 ** 31; rest = Math.floor(rest / 128)) bytes[at++] = 128 | (rest & 127);
    let low = rest | 0;
    for (; low >= 128; low >>= 7) bytes[at++] = 128 | (low & 127);
    bytes[at] = low;
    this.#length = at + 1;
  }

  signed(value: number): void {
    this.whole(value < 0 ? -2 * value - 1 : 2 * value);
  }

  float(value: number): void {
    const at = this.#take(4);
    this.#view.setFloat32(at, value, true);
  }

  double(value: number): void {
    const at = this.#take(8);
    this.#view.setFloat64(at, value, true);
  }

  vec3({ x, y, z }: Vec3): void {
    this.float(x);
    this.float(y);
    this.float(z);
  }

  /** Text goes as UTF-16 units, so that any id comes back unchanged. */
  text(text: string): void {
    this.whole(text.length);
    for (let at = 0; at < text.length; at++) this.whole(text.charCodeAt(at));
  }

  list<T>(items: readonly T[], write: (item: T) => void): void {
    this.whole(items.length);
    for (const item of items) write(item);
  }

  seal(): Uint8Array<ArrayBuffer> {
    const at = this.#take(CHECKSUM_BYTES);
    this.#view.setInt32(at, crc32(this.#bytes, at), true);
    return this.#bytes.slice(0, this.#length);
  }

  #take(count: number): number {
    this.#length = this.#reserve(count) + count;
    return this.#length - count;
  }

  /** Makes room for so many more bytes and a word, and returns where they start. */
  #reserve(count: number): number {
    if (this.#length + count + 4 > this.#bytes.length) this.#grow(count);
    return this.#length;
  }

  #grow(count: number): void {
    const longer = new Uint8Array(2 * this.#bytes.length + count);
    longer.set(this.#bytes);
    [this.#bytes, this.#view] = [longer, new DataView(longer.buffer)];
  }
}

/** After a fault it reads zeros, so a parser needs to ask only once, at the end. */
export class Reader {
  readonly #bytes: Uint8Array;
  readonly #end: number;
  #at = 1;
  #failed = false;

  private constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#end = bytes.length - CHECKSUM_BYTES;
  }

  /** Null unless the packet is of this kind and version, not too long, and whole. */
  static open(packet: unknown, kind: Kind): Reader | null {
    const bytes = checked(packet, kind, MOST_BYTES);
    return bytes?.[0] === kind + VERSION ? new Reader(bytes) : null;
  }

  /** Whether everything made sense, and nothing is left over. */
  isDone(): boolean {
    return !this.#failed && this.#at === this.#end;
  }

  fail(): 0 {
    this.#failed = true;
    this.#at = this.#end;
    return 0;
  }

  whole(most = VARINT_LIMIT): number {
    let value = 0;
    for (let scale = 1; scale < VARINT_LIMIT; scale *= 128) {
      const byte = this.#byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value <= most ? value : this.fail();
    }
    return this.fail();
  }

  signed(): number {
    const folded = this.whole();
    return folded & 1 ? -(folded + 1) / 2 : folded / 2;
  }

  float(): number {
    this.#toScratch(4);
    return scratch.getFloat32(0, true);
  }

  double(): number {
    this.#toScratch(8);
    return scratch.getFloat64(0, true);
  }

  time(): number {
    const timeMs = this.double();
    return Number.isFinite(timeMs) ? timeMs : this.fail();
  }

  vec3(): Vec3 {
    return { x: this.float(), y: this.float(), z: this.float() };
  }

  text(): string {
    const length = this.whole();
    let text = "";
    while (text.length < length && !this.#failed) text += String.fromCharCode(this.whole());
    return text;
  }

  /** Each item takes a byte at least, so a forged count allocates nothing. */
  list<T>(most: number, read: () => T): T[] {
    const [count, items]: [number, T[]] = [this.whole(), []];
    if (count > most) this.fail();
    while (items.length < count && !this.#failed) items.push(read());
    return items;
  }

  #toScratch(count: number): void {
    for (let at = 0; at < count; at++) scratch.setUint8(at, this.#byte());
  }

  #byte(): number {
    return this.#at < this.#end ? (this.#bytes[this.#at++] as number) : this.fail();
  }
}
