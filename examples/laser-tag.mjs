// A round of laser tag between two teams of bots: `cargo xtask build && node examples/laser-tag.mjs`.

import { load } from "hitreg";

const TICK_MS = 1000 / 60;
const TAGS_TO_WIN = 10;

const hitreg = await load();
const cover = [-12, 12].map((x) => ({ shape: { type: "box", size: [5, 8, 2] }, position: [x, 0, 0] }));
const config = { spawnProtectionMs: 1000, seed: 1 };
const world = hitreg.createWorld({ level: hitreg.createLevel({ solids: cover }), config });

world.addRig("avatar", hitreg.readyRig("r6"));
const blaster = { damage: 10, range: 200, multipliers: { head: 1, limb: 1 } };
world.addWeapon("beam", { ...blaster, cooldownMs: 150 });
world.addWeapon("fan", { ...blaster, cooldownMs: 500, spread: { pattern: "horizontal", count: 3, degrees: 4 } });

const bots = ["red", "blue"].flatMap((team) =>
  ["beam", "fan"].map((weapon) => ({ id: `${team} ${weapon}`, team, weapon, sequence: 0, respawnAtMs: 0 })),
);
for (const { id, team, weapon } of bots) world.addPlayer(id, { rig: "avatar", weapon, team, health: 100 });

/** Each bot strafes along its team's line, in and out of cover. */
function positionAt(bot, timeMs) {
  const pace = 1 + 0.23 * bots.indexOf(bot);
  return [18 * Math.sin((pace * timeMs) / 2000), 0, bot.team === "red" ? 15 : -15];
}

/** What a bot's client would send. With a ping of 80 ms, it aims at where its enemy was then. */
function claimOf(bot, enemy, nowMs) {
  const viewTimeMs = nowMs - 80;
  const [x, , z] = positionAt(bot, nowMs);
  const origin = [x, 1.5, z];
  const towards = positionAt(enemy, viewTimeMs).map((at, axis) => at - origin[axis]);
  const direction = towards.map((along) => along / Math.hypot(...towards));
  return { sequence: ++bot.sequence, viewTimeMs, origin, direction };
}

const score = { red: 0, blue: 0 };
const botNamed = (id) => bots.find((bot) => bot.id === id);

for (let tick = 0; Math.max(score.red, score.blue) < TAGS_TO_WIN; tick++) {
  const nowMs = tick * TICK_MS;
  for (const bot of bots) {
    const pose = { position: positionAt(bot, nowMs) };
    if (world.player(bot.id).alive) world.setPose(bot.id, pose);
    else if (nowMs >= bot.respawnAtMs) world.respawn(bot.id, pose);
  }

  for (const event of world.tick(nowMs)) {
    if (event.type !== "kill") continue;
    score[botNamed(event.shooter).team]++;
    botNamed(event.target).respawnAtMs = nowMs + 2000;
    console.log(`${(nowMs / 1000).toFixed(1).padStart(5)} s  ${event.shooter} tags ${event.target}`);
  }

  for (const bot of bots) {
    const enemy = bots.find(({ id, team }) => team !== bot.team && world.player(id).alive);
    const pullsTrigger = tick % (bot.weapon === "beam" ? 12 : 36) === 0;
    if (enemy && pullsTrigger && world.player(bot.id).alive) world.fire(bot.id, claimOf(bot, enemy, nowMs));
  }
}

console.log(`Red ${score.red}, blue ${score.blue}.`);
