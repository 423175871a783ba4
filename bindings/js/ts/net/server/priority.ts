// Shares out a snapshot's bytes when not everything fits.

import { wholeBytes } from "../packets/bytes.js";
import type { Update } from "./entity.js";

/** The share that goes to the nearest, who are in every snapshot. The others take turns at the rest. */
const NEAREST_SHARE = 0.5;
/** The nearest of those who take turns get this many more than the farthest. */
const NEAR_WEIGHT = 1.5;

export interface Candidate {
  /** Infinite for what has no place. */
  remoteness: number;
  /** The frames since it was last sent, and many more if it has changed in a way that cannot be blended. */
  urgency: number;
  /** Its update with the frame before, and without. */
  full: Update;
  brief(): Update;
  /** One of those two, if it is to be sent. */
  chosen: Update | null;
}

/** Sets the `chosen` of those that are to be sent. */
export function allot(candidates: Candidate[], room: number): void {
  // A key is written as the step from the one before. A step takes one byte, and at most one more for each 128 in it.
  const keys = candidates.reduce((most, { full }) => Math.max(most, full.key), 0);
  const isDense = keys / 128 < candidates.length * (wholeBytes(keys) - 1) && keys / 128 < room / 8;
  const keyBytes = isDense ? 1 : wholeBytes(keys);
  let left = room - (isDense ? Math.floor(keys / 128) : 0);
  const give = (candidate: Candidate, update: Update, kept = 0): boolean => {
    const cost = update.length - (candidate.chosen?.length ?? -keyBytes);
    if (cost > left - kept) return false;
    candidate.chosen = update;
    left -= cost;
    return true;
  };
  const nearestFirst = [...candidates].sort((a, b) =>
    a.remoteness === b.remoteness ? 0 : a.remoteness - b.remoteness,
  );
  for (const [rank, candidate] of nearestFirst.entries()) {
    if (rank === 0) give(candidate, candidate.full);
    else if (candidate.remoteness === Infinity || !give(candidate, candidate.full, (1 - NEAREST_SHARE) * room)) break;
  }
  const waiting = nearestFirst.filter(({ chosen }) => !chosen);
  for (const [rank, candidate] of waiting.entries()) candidate.urgency *= 1 + NEAR_WEIGHT * (1 - rank / waiting.length);
  for (const candidate of waiting.sort((a, b) => b.urgency - a.urgency)) give(candidate, candidate.brief());
  for (const candidate of nearestFirst) give(candidate, candidate.full);
}
