// Two teams roam a level, and a plain sampler says whom each client really had on screen. Lengths are metres.

import { above } from "./ground.mjs";

export const [TICK_MS, SNAPSHOT_TICKS] = [1000 / 60, 3];
const PING_MS = 100;
/** A client draws 100 ms behind its snapshots, and its eye is a round trip ahead of what the server had of it. */
const EYE_AHEAD_TICKS = 12;
const EYE = 1.65;
/** Balls that lie within the humanoid's hitboxes, as x, y and radius: head, torso, hands, knees and feet. */
const BALLS = [
  [0, 1.68, 0.12],
  [0, 1.38, 0.19],
  [0, 1.02, 0.19],
  ...[-1, 1].flatMap((side) => [
    [0.24 * side, 0.86, 0.06],
    [0.1 * side, 0.5, 0.09],
    [0.1 * side, 0.1, 0.09],
  ]),
];

/** Positions by tick and player. */
export function roam(ground, players, ticks) {
  const bots = Array.from({ length: players }, () => ({ position: ground.spawnPoint(), heading: 7 * ground.random() }));
  return Array.from({ length: ticks }, () =>
    bots.map((bot) => {
      ground.step(bot, TICK_MS / 1000);
      return bot.position;
    }),
  );
}

/** A world for them, and a function that plays a tick of it. */
export function createTeams(hitreg, level, paths, config) {
  const world = hitreg.createWorld({ level, preset: "ranked", config: { units: "meters", ...config } });
  world.addRig("person", hitreg.readyRig("humanoid", "meters"));
  for (const id of paths[0].keys()) {
    world.addPlayer(id, { rig: "person", team: id % 2 });
    world.setLatency(id, PING_MS);
  }
  const play = (tick) => {
    for (const [id, position] of paths[tick].entries()) world.setPose(id, { position });
    world.tick(tick * TICK_MS);
    if (tick % SNAPSHOT_TICKS === 0) world.markSent();
  };
  return { world, play };
}

/** These runners have no width, so their limbs stick through walls. `isWhole` counts those limbs too. */
function isOnScreen(ground, feet, target, isWhole = true) {
  const eye = above(feet, EYE);
  const side = target.clone().sub(eye).cross({ x: 0, y: 1, z: 0 }).normalize();
  const edges = ([x, y, radius]) =>
    [-radius, radius].map((way) => above(target, y).add({ x, y: 0, z: 0 }).addScaledVector(side, way));
  const shows = (point) => ground.sees(eye, point) && (isWhole || ground.sees(above(target, 0.9), point));
  return shows(above(target, 1.8)) || BALLS.some((ball) => edges(ball).some(shows));
}

/** Counts each pair of enemies at each snapshot, by whether it was drawn at any time while that was on screen. */
export function judgeVisibility(hitreg, { level, ground }, paths, config) {
  const { world, play } = createTeams(hitreg, level, paths, config);
  const [counts, drawn] = [{ seen: 0, leftOut: 0, leftOutInOpen: 0, unseen: 0, withheld: 0 }, new Map()];
  const isDrawn = (tick, viewer, target) => {
    const key = `${tick} ${viewer} ${target}`;
    if (!drawn.has(key)) drawn.set(key, isOnScreen(ground, paths[tick + EYE_AHEAD_TICKS][viewer], paths[tick][target]));
    return drawn.get(key);
  };
  for (let tick = 0; tick + SNAPSHOT_TICKS + EYE_AHEAD_TICKS < paths.length; tick++) {
    play(tick);
    if (tick % SNAPSHOT_TICKS > 0) continue;
    for (const viewer of paths[0].keys()) {
      const sent = world.visibleTo(viewer);
      for (let target = 1 - (viewer % 2); tick >= 30 && target < paths[0].length; target += 2) {
        const isSeen = [-1, 0, 1].some((step) => isDrawn(tick + step * SNAPSHOT_TICKS, viewer, target));
        counts[isSeen ? "seen" : "unseen"]++;
        if (sent.includes(target)) continue;
        counts[isSeen ? "leftOut" : "withheld"]++;
        const isInOpen = (at) => isOnScreen(ground, paths[at + EYE_AHEAD_TICKS][viewer], paths[at][target], false);
        if (isSeen && [-1, 0, 1].some((step) => isInOpen(tick + step * SNAPSHOT_TICKS))) counts.leftOutInOpen++;
      }
    }
  }
  world.dispose();
  return counts;
}
