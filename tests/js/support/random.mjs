/** A seeded source of numbers, so that a failure repeats. */
export function seeded(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + next() * (high - low);
  const list = (length, size) => Array.from({ length }, () => between(-size, size));
  return { next, between, list, pick: (items) => items[Math.floor(next() * items.length)] };
}

export function unit(vector) {
  return vector.map((component) => component / Math.hypot(...vector));
}
