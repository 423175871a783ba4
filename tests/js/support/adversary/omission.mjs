// Leaving a field out gains nothing if some claim that has every field would have done as well in its place.

import { WEAPONS } from "./game.mjs";

export const OPTIONAL_FIELDS = ["viewTimeMs", "clientTimeMs", "weapon", "origin", "direction"];

/** What the docs say that each field stands for when it is left out, and then other values that a client could give. */
function* completions({ nowMs, roundTripMs, weapon, eye, pose }, claim, viewTimeMs) {
  const firedMs = [viewTimeMs + 100 + 0.5 * roundTripMs, nowMs, nowMs - 1000, nowMs - 1e5, nowMs + 1e5];
  for (const named of claim.weapon ? [claim.weapon] : new Set([weapon, ...Object.keys(WEAPONS)]))
    for (const clientTimeMs of "clientTimeMs" in claim ? [claim.clientTimeMs] : firedMs)
      yield { viewTimeMs, clientTimeMs, weapon: named, origin: eye, direction: pose.aim, ...claim };
}

/** Plays the match again up to its last call, and makes this claim instead. Negative if it is rejected. */
function damageOf(match, claim, config = {}) {
  const world = match.open();
  for (const [method, input] of match.calls.slice(0, -1)) world[method](...input);
  world.updateConfig(config);
  const { shot, status } = world.fire("cheat", claim, { receivedMs: match.nowMs });
  const events = [1, 2, 3, 4, 5, 6].flatMap((step) => world.tick(match.nowMs + 50 * step));
  world.dispose();
  const hits = events.filter((event) => event.type === "hit" && event.shot === shot);
  return status === "rejected" ? -1 : hits.reduce((sum, { damage }) => sum + damage, 0);
}

/** Describes the gain of the claim that a match has just made, if it had one. */
export function gainByOmission(match, claim, verdict) {
  const gained = damageOf(match, claim);
  const matches = (viewTimeMs, config) =>
    [...completions(match, claim, viewTimeMs)].some((whole) => damageOf(match, whole, config) >= gained);
  if (matches(verdict.requestedTimeMs)) return undefined;
  // A client whose view is inferred may draw with no delay. Its like among those that claim their views has claimed
  // each of them a delay older, so this match's earlier views do not hold it back.
  // A delay that was learned from earlier claims serves for one with no `seen`.
  const hasSentSeen = match.calls.some(([method, [, sent]]) => method === "fire" && "seen" in sent);
  const isInferred = hasSentSeen && !("viewTimeMs" in claim);
  if (isInferred && matches(verdict.requestedTimeMs - 100, { backtrackSlackMs: 1000 })) return undefined;
  return `at ${match.nowMs} ms, ${JSON.stringify(claim)} did ${gained} damage, and no whole claim did as well`;
}
