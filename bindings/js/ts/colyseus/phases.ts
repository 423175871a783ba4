// A snapshot costs several ticks' work, so the rooms of a process take turns at theirs.

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const taken = new Set<number>();

/** A share of the snapshots' interval. Multiples of the golden ratio stay evenly spread, however many there are. */
export function takePhase(): { phase: number; release(): void } {
  let turn = 0;
  while (taken.has(turn)) turn++;
  taken.add(turn);
  return { phase: (turn * GOLDEN_RATIO) % 1, release: () => void taken.delete(turn) };
}
