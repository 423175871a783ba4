// CRC-32, as zip and PNG have it.

/** Eight tables: a byte's remainder, and then with one to seven zeros after it. */
const TABLES = new Int32Array(8 * 256);
for (let at = 0; at < TABLES.length; at++) {
  let remainder = at < 256 ? at : (TABLES[at - 256] as number);
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  TABLES[at] = remainder;
}

function remainderOf(byte: number, zeros: number): number {
  return TABLES[256 * zeros + (byte & 255)] as number;
}

/** Of the first `length` bytes, eight at a step, since each step waits for the one before. */
export function crc32(bytes: Uint8Array, length: number): number {
  let crc = -1;
  let at = 0;
  for (; at + 8 <= length; at += 8) {
    crc =
      remainderOf((bytes[at] as number) ^ crc, 7) ^
      remainderOf((bytes[at + 1] as number) ^ (crc >> 8), 6) ^
      remainderOf((bytes[at + 2] as number) ^ (crc >> 16), 5) ^
      remainderOf((bytes[at + 3] as number) ^ (crc >> 24), 4) ^
      remainderOf(bytes[at + 4] as number, 3) ^
      remainderOf(bytes[at + 5] as number, 2) ^
      remainderOf(bytes[at + 6] as number, 1) ^
      remainderOf(bytes[at + 7] as number, 0);
  }
  for (; at < length; at++) crc = (crc >>> 8) ^ remainderOf((bytes[at] as number) ^ crc, 0);
  return ~crc;
}
