import { createMatch } from "hitreg/simulator";
import { PINGS, percent } from "./common.mjs";

const [ROUND_MS, DRAW_MS] = [4000, 3000];
const DEGREES = 180 / Math.PI;

/** Sways from side to side, aims truly at what it sees, and fires once a round. Seats take turns to be first. */
function duellist(seat) {
  return ({ nowMs, eye, others: [other] }) => {
    if (!other) return {};
    const round = Math.floor(nowMs / ROUND_MS);
    const lateMs = round % 2 === seat ? 0 : 10 + ((round * 37) % 90);
    const [x, y, z] = [other.position.x - eye.x, other.position.y + 1.2 - eye.y, other.position.z - eye.z];
    return {
      right: Math.sign(Math.cos(nowMs / 100)),
      yawDegrees: Math.atan2(-x, -z) * DEGREES,
      pitchDegrees: Math.atan2(y, Math.hypot(x, z)) * DEGREES,
      fire: nowMs % ROUND_MS >= DRAW_MS + lateMs && nowMs % ROUND_MS < DRAW_MS + lateMs + 40,
    };
  };
}

/** For each of two pings: the rounds in which that player fired first, and those of them in which only they died. */
export function duels(hitreg, pings, rounds, settings) {
  const players = pings.map((roundTripMs, seat) => ({
    ...{ id: seat, network: { roundTripMs }, framesPerSecond: 144, device: "mouse" },
    ...{ pilot: duellist(seat), spawn: [10 * seat - 5, 0, 0] },
  }));
  const weapons = { railgun: { damage: 200, range: 50, cooldownMs: 1000 } };
  const match = createMatch(hitreg, { preset: "ranked", ...settings, weapons, players });
  const results = pings.map(() => ({ first: 0, lost: 0 }));
  for (let round = 0; round < rounds; round++) {
    const { shots, events } = match.run(ROUND_MS);
    const [first] = shots.sort((a, b) => a.firedMs - b.firedMs);
    const dead = events.filter(({ type }) => type === "kill").map(({ target }) => target);
    if (!first) continue;
    results[first.shooter].first++;
    if (dead.length === 1 && dead[0] === first.shooter) results[first.shooter].lost++;
  }
  match.dispose();
  return results;
}

export function benchDuels(hitreg) {
  const losses = (ping, settings) =>
    duels(hitreg, [20, ping], 1000, settings).map(({ first, lost }) => percent(lost / first, 1));
  const rows = PINGS.slice(1).map((ping) => {
    const [[low, high], [, untraded]] = [losses(ping), losses(ping, { config: { tradeWindowMs: 0 } })];
    return {
      "20 ms against": ping,
      "first, at 20 ms, loses": low,
      "first, at the higher, loses": high,
      "with no trade window": untraded,
    };
  });
  console.table(rows);
}
