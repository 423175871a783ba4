// A short bot match. Each shot is judged twice: by a server that rewinds, and by one that does not.

import { parseArgs } from "node:util";
import { load } from "hitreg";
import { Vector3 } from "three";
import { seededRandom } from "three/src/math/MathUtils.js";
import { above, Ground, soldier } from "./bots.mjs";
import { openLevel } from "./levels.mjs";

const [BOTS, SECONDS, TICK_MS, DRAW_DELAY_MS] = [10, 30, 1000 / 60, 100];
const random = () => seededRandom();

function createServer(hitreg, level, maxRewindMs, interpolationDelayMs) {
  const world = hitreg.createWorld({ level, config: { units: "meters", maxRewindMs, interpolationDelayMs } });
  world.addRig("soldier", soldier);
  world.addWeapon("rifle", { damage: 20, range: 150, cooldownMs: 200 });
  return { world, tally: new Map() };
}

/** Aims at what is on the bot's screen. Returns the claim, and whom the bot saw it hit. */
function aim(bot, bots, ground, screen, now) {
  const viewTimeMs = now - bot.pingMs - DRAW_DELAY_MS;
  const eye = above(bot.position, 1.65);
  const chests = bots
    .filter((other) => other !== bot)
    .map((other) => above(other.trail.at(-1 - Math.round((now - viewTimeMs) / TICK_MS)), 1.2));
  const chest = chests
    .filter((chest) => ground.sees(eye, chest))
    .sort((a, b) => a.distanceTo(eye) - b.distanceTo(eye))[0];
  if (!chest) return undefined;
  const origin = bot.cheats ? eye.lerp(chest, 0.8) : eye;
  const direction = new Vector3(random(), random(), random()).subScalar(0.5).add(chest).sub(origin).normalize();
  const seen = screen.hitTest({ origin, direction, range: 150, timeMs: viewTimeMs, ignore: bot.id });
  return { claim: { sequence: ++bot.shots, viewTimeMs, origin, direction }, seen: seen?.target };
}

function judge({ world, tally }, bot, { claim, seen }) {
  const count = (row) => tally.set(row, (tally.get(row) ?? 0) + 1);
  const { status, reason, hits } = world.fire(bot.id, claim);
  count(status === "rejected" ? `rejected: ${reason}` : hits.length > 0 ? "hit" : "missed");
  if (bot.cheats || seen === undefined) return;
  count("seen");
  if (hits[0]?.target === seen) count("confirmed");
}

function play(servers, ground) {
  const bots = [];
  for (let id = 0; id < BOTS; id++) {
    const position = ground.spawnPoint(bots[0]?.position);
    bots.push({ id, position, heading: id, trail: [], shots: 0, pingMs: 20 + 14 * id, cheats: id === 0 });
    // Nobody dies, so that both servers judge the very same match.
    for (const { world } of servers) world.addPlayer(id, { rig: "soldier", weapon: "rifle", health: 1e9 });
  }
  for (let tick = 0; tick < 60 * SECONDS; tick++) {
    for (const bot of bots) {
      ground.step(bot, TICK_MS / 1000);
      bot.trail.push(bot.position);
      for (const { world } of servers) world.setPose(bot.id, { position: bot.position });
    }
    for (const { world } of servers) world.tick(tick * TICK_MS);
    for (const bot of bots.filter(({ id }) => tick > 30 && (tick + id) % 15 === 0)) {
      const shot = aim(bot, bots, ground, servers[0].world, tick * TICK_MS);
      if (shot) for (const server of servers) judge(server, bot, shot);
    }
  }
}

function report(servers) {
  const line = (name, cells) => console.log(name.padEnd(28) + cells.map((cell) => String(cell).padStart(16)).join(""));
  const rejections = new Set(
    servers.flatMap(({ tally }) => [...tally.keys()].filter((row) => row.startsWith("rejected"))),
  );
  line("", ["with rewind", "without rewind"]);
  for (const row of ["hit", "missed", ...rejections])
    line(
      row,
      servers.map(({ tally }) => tally.get(row) ?? 0),
    );
  const share = (tally) => `${((100 * (tally.get("confirmed") ?? 0)) / (tally.get("seen") ?? 1)).toFixed(1)}%`;
  line(
    "hits on screen confirmed",
    servers.map(({ tally }) => share(tally)),
  );
  const standings = Array.from({ length: BOTS }, (_, id) => servers[0].world.player(id).standing);
  console.log(`\nBot 0 cheats by moving its muzzle, and stands at "${standings[0]}".`);
  console.log(
    `Of the ${BOTS - 1} honest bots, ${standings.slice(1).filter((standing) => standing === "clear").length} are "clear".`,
  );
}

try {
  const { values } = parseArgs({ options: { level: { type: "string" } } });
  const [hitreg, { def, bounds, name }] = await Promise.all([load(), openLevel(values.level)]);
  const level = hitreg.createLevel(def);
  const servers = [createServer(hitreg, level, 150, DRAW_DELAY_MS), createServer(hitreg, level, 0, 0)];
  console.log(`${BOTS} bots for ${SECONDS} s in ${name}, on the ${hitreg.simd ? "SIMD" : "scalar"} build.`);
  console.log(`Their pings run from 20 to ${6 + 14 * BOTS} ms, and they draw ${DRAW_DELAY_MS} ms behind.\n`);
  seededRandom(1);
  play(servers, new Ground(hitreg.createWorld({ level }), bounds, random));
  report(servers);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
