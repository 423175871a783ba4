import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "hitreg";
import { createBot } from "hitreg/simulator";
import { seeded } from "./support/random.mjs";
import { AHEAD, connect, TICK_MS } from "./support/wire.mjs";

const hitreg = await load();
const rifle = { damage: 1, range: 100, cooldownMs: 100, magazine: 3, reloadMs: 1000 };
const weapons = { rifle, pistol: { ...rifle, magazine: 2 }, knife: { damage: 1, range: 1, cooldownMs: 100 } };
const start = () => connect(hitreg, { weapons }).run(500);
const reasons = ({ shots }) => shots.map(({ verdict }) => verdict.reason ?? "accepted");

/** Holds the button for a time, and counts the shots that were shown. */
function hold(pair, ms, weapon) {
  let shown = 0;
  pair.run(ms, () => {
    if (pair.client.fire({ origin: [0, 0, 0], direction: AHEAD, weapon })) shown++;
  });
  return shown;
}

test("a game with its own netcode gives a world's status to a trigger", () => {
  const [{ world }, trigger] = [start().server, hitreg.createTrigger(weapons)];
  world.setAmmo("me", { loaded: 1 });
  assert.deepEqual(world.weaponStatus("me"), { weapon: "rifle", loaded: 1, reloadLeftMs: 0 });
  assert.equal(world.weaponStatus("them"), null);
  trigger.sync(world.weaponStatus("me"), 0);
  const pull = (sequence, nowMs) => trigger.pull({ weapon: "rifle", sequence }, nowMs);
  assert.deepEqual([pull(0, 0), pull(1, 200)], ["fire", "wait"]);
  world.fire("me", { sequence: 0 });
  trigger.sync(world.weaponStatus("me"), 200, 50);
  assert.equal(pull(1, 700), "dryFire");
  trigger.sync(null, 700);
  assert.equal(pull(2, 800), "fire");
});

test("a trigger names the game's mistakes", () => {
  const [trigger, disposed] = [hitreg.createTrigger(weapons), hitreg.createTrigger({})];
  disposed.dispose();
  disposed.dispose();
  for (const [mistake, message] of [
    [() => hitreg.createTrigger(), /^weapons: /],
    [() => hitreg.createTrigger({ rifle: { ...rifle, magazine: 0 } }), /^weapons.rifle.magazine: /],
    [() => trigger.pull("rifle", 0), /^pull: /],
    [() => trigger.pull({ weapon: "bow", sequence: 1 }, 0), /^pull.weapon: .*"bow"/],
    [() => trigger.pull({ weapon: "rifle", sequence: -1 }, 0), /^pull.sequence: /],
    [() => trigger.pull({ weapon: "rifle", sequence: 1 }), /^nowMs: /],
    [() => trigger.sync({ weapon: "rifle", loaded: 0.5 }, 0), /^status.loaded: /],
    [() => trigger.sync({ weapon: "rifle", loaded: 1, reloadLeftMs: Number.NaN }, 0), /^status.reloadLeftMs: /],
    [() => disposed.sync(null, 0), /^trigger: has been disposed/],
  ]) {
    assert.throws(mistake, { name: "HitregError", message });
  }
});

test("a client fires its magazine and no more, and its dry fires show nothing", () => {
  const pair = start();
  assert.equal(hold(pair, 1700), 3);
  assert.deepEqual(reasons(pair), ["accepted", "accepted", "accepted", "noAmmo", "noAmmo"]);
  assert.deepEqual([pair.answers.length, pair.client.markers()], [3, []]);
});

test("a client waits out a reload, and its next shot arrives as that ends", () => {
  const pair = start();
  hold(pair, 500);
  pair.server.world.reload("me");
  assert.deepEqual([hold(pair, 900), hold(pair, 100)], [0, 1]);
  assert.deepEqual(reasons(pair.run(200)), Array(4).fill("accepted"));
});

test("a server that reloads when it sees noAmmo keeps its client firing", () => {
  const pair = start();
  let shown = 0;
  for (let tick = 0; tick < 300; tick++) {
    const before = pair.shots.length;
    shown += hold(pair, TICK_MS);
    if (reasons(pair).slice(before).includes("noAmmo")) pair.server.world.reload("me");
  }
  assert.deepEqual([shown, reasons(pair).filter((reason) => reason === "accepted").length], [9, 9]);
});

test("a pickup, a swap and a respawn each give a client its rounds, through lost packets", () => {
  const pair = start();
  pair.loses = (_, number) => number % 3 === 0;
  assert.equal(hold(pair, 500), 3);
  pair.server.world.setAmmo("me", { loaded: 2 });
  assert.equal(hold(pair, 600), 2);
  pair.server.equip("me", "pistol");
  assert.equal(hold(pair.run(200), 500), 2);
  pair.server.equip("me", "knife");
  pair.run(200).server.respawn("me", {});
  pair.run(300).server.equip("me", "rifle");
  // The client swaps before it has heard from the server.
  assert.deepEqual([hold(pair, TICK_MS, "rifle"), hold(pair, 500, "rifle")], [1, 2]);
  assert.deepEqual(reasons(pair), Array(10).fill("accepted"));
});

test("a last round whose shot never arrives is fired again", () => {
  const pair = start();
  pair.server.world.setAmmo("me", { loaded: 1 });
  pair.run(200).loses = (way) => way === "up";
  assert.deepEqual([hold(pair, 1900), hold(pair, 200)], [1, 1]);
});

test("a simulated player on a real server fires its magazine and no more", () => {
  const { server, game } = connect(hitreg, { weapons });
  let shown = 0;
  const bot = createBot(hitreg, game, { pilot: () => ({ fire: true }), onShot: () => shown++ });
  const shots = [];
  for (let nowMs = 0; nowMs < 2000; nowMs += TICK_MS) {
    for (const packet of bot.update(nowMs)) shots.push(...server.receive("me", packet, nowMs));
    for (const { packet } of server.tick(nowMs).packets) bot.receive(packet, nowMs);
  }
  assert.deepEqual([shown, reasons({ shots }).at(-1)], [3, "noAmmo"]);
});

test("a simulated player takes up a rig and a weapon that the server defines in play", () => {
  const { server, game } = connect(hitreg, { weapons });
  const [bot, shots] = [createBot(hitreg, game, { pilot: () => ({ fire: true }) }), []];
  server.world.addRig("giant", { ...Object.values(game.rigs)[0], eye: [0, 9, 0] });
  server.world.addWeapon("slow", { damage: 1, range: 100, cooldownMs: 700 });
  server.updatePlayer("me", { rig: "giant" });
  server.equip("me", "slow");
  for (let nowMs = 0; nowMs < 2000; nowMs += TICK_MS) {
    for (const packet of bot.update(nowMs)) shots.push(...server.receive("me", packet, nowMs));
    for (const { packet } of server.tick(nowMs).packets) bot.receive(packet, nowMs);
  }
  assert.deepEqual(reasons({ shots }), ["accepted", "accepted", "accepted"]);
});

test("a status costs a few bytes, only with a magazine, and a forged one throws nothing", () => {
  const [plain, random] = [connect(hitreg).run(500).down.at(-1).packet, seeded(1)];
  assert.equal(start().down.at(-1).packet.length, plain.length + 4);
  for (let round = 0; round < 200; round++) {
    const pair = start();
    const field = () => [...Array(random.pick([0, 0, 4, 6])).fill(0xff), random.pick([0, 1, 2, 0x7f])];
    const { packet } = pair.server.tick(pair.nowMs + 50).packets[0];
    const body = Uint8Array.of(...packet.subarray(0, -8), ...field(), ...field(), ...field(), ...field());
    pair.client.receive(Buffer.concat([body, gzipSync(body).subarray(-8, -4)]), pair.nowMs - 7e6);
    pair.client.fire({ origin: [0, 0, 0], direction: AHEAD });
    pair.server.dispose();
    pair.client.dispose();
  }
});
