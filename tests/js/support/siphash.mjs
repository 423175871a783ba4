const wrap = (value) => BigInt.asUintN(64, value);
const turn = (value, bits) => wrap(value << bits) | (value >> (64n - bits));

/** SipHash-1-3 with a key of zeros, which is what the docs say that files end with. */
export function sipHash13(bytes) {
  const v = [0x736f6d6570736575n, 0x646f72616e646f6dn, 0x6c7967656e657261n, 0x7465646279746573n];
  const mix = (a, b, bits, swap) => {
    v[a] = wrap(v[a] + v[b]);
    v[b] = turn(v[b], bits) ^ v[a];
    if (swap) v[a] = turn(v[a], 32n);
  };
  const round = () => [mix(0, 1, 13n, true), mix(2, 3, 16n), mix(0, 3, 21n), mix(2, 1, 17n, true)];
  const padded = Buffer.concat([bytes], 8 * Math.floor(bytes.length / 8) + 8);
  padded[padded.length - 1] = bytes.length & 255;
  for (let at = 0; at < padded.length; at += 8) {
    v[3] ^= padded.readBigUInt64LE(at);
    round();
    v[0] ^= padded.readBigUInt64LE(at);
  }
  v[2] ^= 0xffn;
  for (let count = 0; count < 3; count++) round();
  return v[0] ^ v[1] ^ v[2] ^ v[3];
}
