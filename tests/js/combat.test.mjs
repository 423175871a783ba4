// What holds for any order of calls, with bursts, recoil, reloads, blows, the host's attacks and changes in play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HitregError, load } from "hitreg";
import { fitRig } from "hitreg/gltf";
import { puppet } from "./support/puppet.mjs";
import { seeded, unit } from "./support/random.mjs";
import { assertMatches, setUp } from "./support/scenario.mjs";
import { seeds } from "./support/seeds.mjs";
import { assertReplays, witnessed } from "./support/witness.mjs";

const [hitreg, other] = [await load(), await load({ simd: false })];
const [TICK_MS, AHEAD, ORIGIN] = [20, [0, 0, -1], [0, 0, 0]];
const ball = (radius) => ({ type: "sphere", radius });
const whole = (random, low, high) => Math.floor(random.between(low, high + 1));
const sometimes = (random, fields) => (random.next() < 0.5 ? fields : {});
const climb = (resetMs) => ({ steps: [0, 1, 2, 3, 4].map((pitchDegrees) => ({ pitchDegrees })), resetMs });
const pitchOf = ({ impacts: [{ position }] }) => Math.round((Math.atan2(position.y, -position.z) * 180) / Math.PI);

function alone(weapons, options) {
  const players = { A: { def: { rig: "ball", weapon: Object.keys(weapons)[0] }, pose: { position: ORIGIN } } };
  const world = setUp(hitreg, { weapons, players, ...options });
  world.tick(0);
  return world;
}

function anyGun(random) {
  const cooldownMs = whole(random, 100, 600);
  return {
    damage: 1,
    range: 100,
    cooldownMs,
    ...sometimes(random, { burst: { count: whole(random, 2, 4), gapMs: whole(random, 20, 90) } }),
    ...sometimes(random, { drawMs: whole(random, 50, 500) }),
    ...sometimes(random, { recoil: climb(cooldownMs + whole(random, 50, 300)) }),
    ...sometimes(random, {
      magazine: whole(random, 1, 8),
      reloadMs: whole(random, 300, 1500),
      ...sometimes(random, { reloadRounds: whole(random, 1, 2) }),
    }),
  };
}

/** The least time from the first of so many shots to the last. The first may be the end of a burst, or of a magazine. */
function leastMs({ cooldownMs, burst = { count: 1, gapMs: 0 }, magazine, reloadMs, reloadRounds = magazine }, shots) {
  const pauses = Math.ceil(shots / burst.count) - 1;
  const reloads = magazine ? Math.ceil((shots - magazine) / Math.min(magazine, reloadRounds)) : 0;
  return Math.max(pauses * cooldownMs + (shots - 1 - pauses) * burst.gapMs, reloads * (reloadMs ?? 0));
}

test("no order of swaps, reloads, cancels and cut-short bursts beats the stated rate, with any claimed times", () => {
  for (const seed of seeds(40, 4)) {
    const random = seeded(seed);
    const weapons = { a: anyGun(random), b: anyGun(random) };
    const world = alone(weapons, { preset: random.pick([undefined, "ranked"]) });
    const [accepted, slackMs] = [{ a: [], b: [] }, world.config().burstAllowanceMs + 2 * TICK_MS];
    const [swaps, reloads, cancels] = [0, 0, 0].map(() => random.pick([0, 0.02, 0.3]));
    const [jumps, skips] = [random.next(), random.pick([1, 1, 4])];
    for (let nowMs = TICK_MS, held = "a", highest = 0; nowMs < 12_000; nowMs += TICK_MS) {
      world.tick(nowMs);
      if (random.next() < swaps) held = random.pick(["a", "b"]);
      world.equip("A", held);
      if (random.next() < reloads || world.ammo("A")?.loaded === 0) world.reload("A");
      if (random.next() < cancels) world.cancelReload("A");
      for (let attempt = 0; attempt < 2; attempt++) {
        highest += skips;
        const weapon = random.next() < swaps ? random.pick(["a", "b"]) : held;
        const clientTimeMs =
          random.next() < jumps ? nowMs + random.between(-2000, 500) : random.pick([nowMs, undefined]);
        const sequence = Math.max(0, highest - whole(random, 0, 3 * (skips - 1)));
        if (world.fire("A", { sequence, weapon, clientTimeMs }).status === "accepted") accepted[weapon].push(nowMs);
      }
    }
    assert.ok(accepted.a.length + accepted.b.length > 0);
    for (const [name, times] of Object.entries(accepted))
      for (const [last, lastMs] of times.entries())
        for (let first = 0; first < last; first++)
          if (lastMs - times[first] < leastMs(weapons[name], last - first + 1) - slackMs)
            assert.fail(`seed ${seed}: ${JSON.stringify(weapons[name])} fired at ${times.slice(first, last + 1)}`);
    world.dispose();
  }
});

test("an honest trigger loses no shot, and draws the server's recoil", () => {
  for (const seed of seeds(40, 4)) {
    const random = seeded(seed);
    const weapons = { a: anyGun(random), b: anyGun(random) };
    const world = alone(weapons, { preset: "ranked", config: { sequenceBits: 8 } });
    const [trigger, lagMs, up, down] = [hitreg.createTrigger(weapons), whole(random, 0, 80), [], []];
    const deliver = (line, nowMs) => {
      while (line[0]?.dueMs <= nowMs) line.shift().act(nowMs);
    };
    const send = (line, nowMs, act) => line.push({ dueMs: nowMs + lagMs + random.between(0, 25), act });
    const context = `seed ${seed}: ${JSON.stringify(weapons)}`;
    world.setLatency("A", 2 * lagMs + 25);
    trigger.sync(world.weaponStatus("A"), 0);
    let [held, isDown, sequence] = ["a", true, 240];
    for (let nowMs = 10; nowMs < 12_000; nowMs += 10) {
      if (nowMs % TICK_MS === 0) {
        if (world.ammo("A")?.loaded === 0) world.reload("A");
        assert.deepEqual(world.tick(nowMs), [], context);
        const status = world.weaponStatus("A");
        if (status) send(down, nowMs, (atMs) => trigger.sync(status, atMs, 2 * lagMs));
      }
      deliver(up, nowMs);
      deliver(down, nowMs);
      if (random.next() < 0.04) isDown = !isDown;
      if (random.next() < 0.004) held = held === "a" ? "b" : "a";
      const weapon = held;
      trigger.equip(weapon, nowMs);
      send(up, nowMs, () => world.equip("A", weapon));
      const action = isDown ? trigger.pull({ weapon, sequence }, nowMs) : "wait";
      if (action === "wait") continue;
      const claim = { sequence, weapon, clientTimeMs: nowMs, viewTimeMs: nowMs - lagMs - 100, direction: AHEAD };
      const { pitchDegrees } = trigger.recoil();
      sequence = (sequence + 1) % 256;
      send(up, nowMs, (receivedMs) => {
        const verdict = world.fire("A", claim, { receivedMs, impacts: true });
        assert.equal(verdict.reason, undefined, `${context} ${JSON.stringify([claim, verdict])}`);
        assert.equal(pitchOf(verdict), pitchDegrees, `${context} ${JSON.stringify(claim)}`);
      });
    }
    assert.ok(world.stats().accepted > 2, context);
    world.dispose();
  }
});

test("forged times cannot shed recoil in the long run", () => {
  const [resetMs, spanMs] = [400, 10_000];
  for (const seed of seeds(20, 4)) {
    const random = seeded(seed);
    const world = alone(
      { gun: { damage: 1, range: 100, cooldownMs: 100, recoil: climb(resetMs) } },
      { preset: "ranked" },
    );
    const forge = random.pick([
      (nowMs, sequence) => nowMs - (sequence % 2) * 900,
      (_, sequence) => sequence * resetMs,
      (nowMs) => nowMs + random.between(-2000, 2000),
    ]);
    const [key, pitches] = [random.pick(["clientTimeMs", "viewTimeMs"]), []];
    for (let nowMs = 100, sequence = 0; nowMs <= spanMs; nowMs += 100, sequence++) {
      world.tick(nowMs);
      const verdict = world.fire("A", { sequence, [key]: forge(nowMs, sequence), direction: AHEAD }, { impacts: true });
      if (verdict.status === "accepted") pitches.push(pitchOf(verdict));
    }
    // Each run but the first costs a pause, in place of a cooldown.
    const runs = pitches.filter((pitch) => pitch === 0).length;
    const honestMs = (runs - 1) * resetMs + (pitches.length - runs) * 100;
    assert.ok(pitches.length > 50 && honestMs <= spanMs + 350, `seed ${seed}: ${pitches.join("")}`);
    world.dispose();
  }
});

/** Six players in smoke, glass and a moving door, who use every call. */
function skirmish(host, seed) {
  const random = seeded(seed);
  const place = () => [random.between(-8, 8), 3, random.between(-8, 8)];
  const splash = { radius: 7, damage: 20, hurtsShooter: true, onExpiry: true };
  const bounce = { restitution: 0.6 };
  const anyWeapon = () => ({
    ...anyGun(random),
    damage: 20,
    passTeamMates: random.next() < 0.5,
    ...random.pick([
      { spread: { pattern: "cone", count: 3, degrees: 20 }, zoneRule: "best" },
      { recoil: undefined, volume: { shape: ball(5), position: [0, 0, -2] } },
      {
        recoil: undefined,
        volume: { shape: { type: "box", size: [2, 2, 9] }, position: [0, 0, -4], delayMs: 30, durationMs: 150 },
      },
      { projectile: { speed: 90, gravity: 50, lifetimeMs: 400, inheritVelocity: 0.5, bounce, splash } },
    ]),
  });
  const pane = (x, blocks) => ({ shape: { type: "box", size: [0.5, 9, 6] }, position: [x, 3, 0], blocks });
  const solids = [
    { shape: { type: "box", size: [99, 2, 99] }, position: [0, -1, 0] },
    pane(3, ["sight"]),
    pane(-3, ["shots"]),
  ];
  const hitboxes = [
    { name: "body", zone: "body", shape: ball(1.5) },
    { name: "riot", zone: "shield", blocks: true, shape: { type: "box", size: [3, 3, 0.2] }, position: [0, 0, -2] },
  ];
  const world = setUp(host, {
    level: { solids },
    preset: random.pick(["ranked", "casual", "roblox"]),
    config: { sequenceBits: 8, maxRaysPerTick: random.pick([2, 100]), maxAimStepDegrees: 180 },
    rigs: { guard: { eye: ORIGIN, hitboxes } },
    weapons: {
      a: anyWeapon(),
      b: anyWeapon(),
      c: anyWeapon(),
      rocket: { damage: 9, range: 50, cooldownMs: 0, projectile: { speed: 40, splash } },
    },
  });
  const players = [0, 1, 2, 3, 4, 5].map((id) => ({ id, home: place(), sequence: 250 }));
  const [rigs, names] = [
    ["soldier", "guard"],
    ["a", "b", "c"],
  ];
  const join = ({ id }) =>
    world.addPlayer(id, { rig: random.pick(rigs), weapon: random.pick(names), team: id % 2, npc: id === 5 });
  players.forEach(join);
  world.addSolid("door", pane(0, ["shots", "sight"]));
  for (let nowMs = 0, rocket = 1; nowMs < 2500; nowMs += TICK_MS) {
    for (const {
      id,
      home: [x, y, z],
    } of players) {
      const pose = {
        position: [x + Math.sin(nowMs / 200 + id), y, z],
        rotation: [0, Math.sin(nowMs / 150), 0, Math.cos(nowMs / 150)],
      };
      world[world.player(id).alive ? "setPose" : "respawn"](id, pose);
    }
    world.moveSolid("door", { position: [0, 3, 8 * Math.sin(nowMs / 300)] });
    world.tick(nowMs);
    world.markSent();
    for (const player of players.filter(() => random.next() < 0.25)) {
      player.sequence = (player.sequence + 1) % 256;
      const direction = unit([random.between(-1, 1), random.between(-0.2, 0.1), random.between(-1, 1)]);
      const origin = world.poseAt(player.id, nowMs)?.eye;
      const claim = {
        sequence: player.sequence,
        clientTimeMs: nowMs - 10,
        viewTimeMs: nowMs - random.between(90, 130),
        direction,
      };
      if (origin && player.id < 2) claim.origin = [origin.x + 4 * player.id, origin.y, origin.z];
      const viewMs = world.viewTime(player.id, claim);
      const verdict = world.fire(player.id, claim, random.next() < 0.2 ? { directions: [direction, AHEAD] } : {});
      if (verdict.status === "accepted") assert.equal(viewMs, verdict.viewTimeMs);
    }
    const { id } = random.pick(players);
    const cause = {
      ...sometimes(random, { by: random.pick(players).id }),
      ...sometimes(random, { weapon: `trap ${nowMs}`, timeMs: nowMs - 70 }),
    };
    const unset = {
      burst: null,
      drawMs: null,
      recoil: null,
      magazine: null,
      reloadMs: null,
      reloadRounds: null,
      spread: null,
      volume: null,
      projectile: null,
    };
    random.pick([
      () => world.damage(id, 30, cause),
      () => world.explode(place(), splash, cause),
      () => {
        rocket = world.launch("rocket", { origin: place(), direction: random.list(3, 1), by: id });
      },
      () => world.steer(rocket, 0, random.pick([{ velocity: random.list(3, 50) }, "detonate", "remove"])),
      () => world.equip(id, random.pick(names)),
      () => world.reload(id),
      () => world.cancelReload(id),
      () => world.updatePlayer(id, { scale: random.between(0.5, 2), rig: random.pick(rigs) }),
      () => world.updateWeapon(random.pick(names), { ...unset, ...JSON.parse(JSON.stringify(anyWeapon())) }),
      () => world.updateConfig({ friendlyFire: random.next() < 0.5, maxRewindMs: random.pick([100, 350]) }),
      () => [world.removePlayer(id), join({ id })],
      () => {
        for (const player of players) world.equip(player.id, random.pick(["a", "b"]));
        world.removeWeapon("c");
        world.addWeapon("c", anyWeapon());
      },
    ])();
  }
  return world;
}

test("every capture of such shots and attacks replays, and so does their recording", () => {
  const kinds = new Set();
  for (const seed of seeds(3, 4)) {
    const witness = witnessed(hitreg);
    const world = skirmish(witness.host, seed);
    try {
      for (const { explanation } of assertReplays(other, witness)) kinds.add(explanation.kind);
      const playback = other.openRecording(world.recording());
      for (let step = playback.step(); step; step = playback.step())
        assert.deepEqual(
          [step.failures, step.freshEvents, step.shots.filter(({ fresh }) => fresh)],
          [undefined, undefined, []],
        );
      playback.dispose();
    } catch (cause) {
      throw new Error(`seed ${seed}`, { cause });
    }
    world.dispose();
  }
  assert.deepEqual(kinds, new Set([undefined, "blow", "damage", "explode", "launch"]));
});

for (const [name, change] of [
  ["a change of settings", (world) => world.updateConfig({ friendlyFire: true })],
  ["a change of its weapon", (world) => world.updateWeapon("sword", { volume: { shape: ball(99) } })],
  ["its attacker's respawn", (world) => world.respawn("A", { position: [50, 0, 0] })],
  ["its attacker's teleport", (world) => world.teleport("A", { position: [50, 0, 0] })],
])
  test(`a deferred blow stays where it was struck, and replays, after ${name}`, () => {
    const sword = { damage: 1, range: 3, cooldownMs: 0, volume: { shape: ball(3) } };
    const world = alone({ sword }, { config: { maxRaysPerTick: 1 } });
    world.updatePlayer("A", { team: 1 });
    for (const [id, x] of [
      ["near", 0],
      ["far", 50],
    ]) {
      world.addPlayer(id, { rig: "ball", team: 1 });
      world.setPose(id, { position: [x, 0, -3] });
    }
    world.tick(20);
    const [, { shot, status }] = [1, 2].map((sequence) => world.fire("A", { sequence, viewTimeMs: 20 }));
    change(world);
    const struck = [...world.tick(40), ...world.tick(60)].filter(({ target }) => target === "far");
    assert.deepEqual([status, struck, other.replay(world.capture(shot)).matches], ["deferred", [], true]);
  });

for (const [name, begin] of [
  ["has no pose yet", (world) => [world.removePlayer("A"), world.addPlayer("A", { rig: "ball" })]],
  ["has just respawned", (world) => world.respawn("A", { position: [7, 0, 0] })],
])
  test(`damage to a player who ${name} replays, though they move before the capture`, () => {
    const world = alone({ gun: { damage: 1, range: 9, cooldownMs: 0 } });
    begin(world);
    const shot = world.damage("A", 10);
    const { verdict, explanation } = other.replay(world.capture(shot));
    for (const nowMs of [20, 40]) {
      world.setPose("A", { position: [nowMs, 3, 5] });
      world.tick(nowMs);
      const later = other.replay(world.capture(shot));
      assert.deepEqual([later.matches, later.verdict, later.explanation.kind], [true, verdict, explanation.kind]);
    }
  });

test("a bouncing projectile never leaves a closed room", () => {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 5 : -5)));
  const faces = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 3, 7, 5],
  ];
  const level = { meshes: [{ positions, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) }] };
  for (const seed of seeds(120)) {
    const random = seeded(seed);
    const [speed, gravity, radius, restitution] = [
      [50, 900],
      [0, 30],
      [0, 0.3],
      [0, 0.9, 1],
    ].map(random.pick);
    const projectile = { speed, gravity, radius, lifetimeMs: 1000, bounce: { restitution } };
    const world = alone({ gun: { damage: 1, range: 1e4, cooldownMs: 0, projectile } }, { level });
    world.launch("gun", {
      origin: ORIGIN,
      direction: random.pick([random.list(3, 1), [1, -1, 1], [1, -1, 0]]),
      by: "A",
    });
    const [{ impact }] = Array.from({ length: 52 }, (_, tick) => world.tick(TICK_MS * (tick + 1))).flat();
    assert.ok(
      Object.values(impact.position).every((one) => Math.abs(one) <= 5),
      `seed ${seed}: ${JSON.stringify(impact)}`,
    );
    world.dispose();
  }
});

/** Every length in a rig's definition, multiplied. */
function scaledByHand(value, scale, key) {
  const isLength = ["position", "eye", "size", "radius", "length"].includes(key);
  if (typeof value !== "object") return isLength ? value * scale : value;
  if (value.property)
    return value.property === "position" ? { ...value, values: value.values.map((one) => one * scale) } : value;
  if ("length" in value && !value.type) return Array.from(value, (item) => scaledByHand(item, scale, key));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, scaledByHand(item, scale, isLength ? key : name)]),
  );
}

test("a scaled player is the same as a rig that was scaled by hand", async () => {
  const crouch = { eye: [0, 0.5, 0], hitboxes: { Head: { position: [0, 0.5, -1], shape: ball(0.7) } } };
  const rigs = [{ ...hitreg.readyRig("r15"), stances: { crouch } }, await fitRig(await puppet(seeded(1)))];
  let hits = 0;
  for (const seed of seeds(12)) {
    const random = seeded(seed);
    const [rig, scale] = [rigs[seed % 2], random.pick([0.3, 1.7, 6])];
    const worlds = [
      [rig, scale],
      [scaledByHand(rig, scale), 1],
    ].map(([rig, scale]) => {
      const world = setUp(hitreg, { rigs: { rig }, config: { hitboxPaddingStuds: 0.1 } });
      world.addPlayer("B", { rig: "rig", scale });
      return world;
    });
    const both = (call) => assertMatches(...worlds.map(call), `seed ${seed}: ${call}`);
    for (let nowMs = 0; nowMs < 200; nowMs += TICK_MS) {
      const posture = rig.skeleton
        ? { animation: { clip: rig.skeleton.clips[0].name, timeMs: 5 * nowMs, aimPitchDegrees: 30 } }
        : sometimes(random, { stance: "crouch" });
      const pose = { position: random.list(3, 0.3), rotation: unit([0.1, nowMs / 300, 0, 1]), ...posture };
      both((world) => [world.setPose("B", pose), world.tick(nowMs)]);
      for (let query = 0; query < 10; query++) {
        const [timeMs, origin] = [nowMs - random.between(0, 60), unit(random.list(3, 1)).map((one) => 6 * scale * one)];
        const direction = origin.map((one) => random.between(-scale, scale) - one);
        both((world) => world.poseAt("B", timeMs));
        both((world) => world.hitTest({ origin, direction, range: 99, timeMs }));
        both((world) =>
          world.overlap({ shape: ball(5 * scale), position: origin, timeMs }).map(({ distance }) => distance),
        );
        both((world) =>
          world
            .sweep({ shape: ball(0.5), position: origin, direction, range: 99, timeMs })
            .map(({ distance }) => distance),
        );
        if (worlds[0].hitTest({ origin, direction, range: 99, timeMs })) hits++;
      }
    }
  }
  assert.ok(hits > 100);
});

/** Twenty seconds under the roblox preset. `act` gives a pose's x, and the x of a swing's origin if there is one. */
function fence(act, cooldownMs = 500) {
  const world = alone({ sword: { damage: 1, range: 6, cooldownMs, melee: { radius: 0.5 } } }, { preset: "roblox" });
  world.addPlayer("B", { rig: "ball", health: 1e6 });
  world.setPose("B", { position: [14, 0, 0] });
  world.setLatency("A", 100);
  const [verdicts, signals] = [[], []];
  for (let nowMs = TICK_MS; nowMs <= 20_000; nowMs += TICK_MS) {
    const { at = 0, from } = act(nowMs);
    world.setPose("A", { position: [at, 0, 0] });
    signals.push(...world.tick(nowMs).flatMap(({ signal }) => signal ?? []));
    world.markSent();
    const claim = { sequence: nowMs, viewTimeMs: nowMs - 200, origin: [from, 0, 0], direction: [1, 0, 0] };
    if (from !== undefined) verdicts.push(world.fire("A", claim));
  }
  return { hits: verdicts.filter(({ hits }) => hits.length).length, rejected: world.stats().rejected, signals };
}

for (const [name, act, cooldownMs] of [
  ["every swing", (nowMs) => (nowMs % 500 ? {} : { from: 7.5 })],
  ["every other swing", (nowMs) => (nowMs % 500 ? {} : { from: nowMs % 1000 ? 0 : 7.5 })],
  ["every other swing of a quick sword", (nowMs) => (nowMs % 200 ? {} : { from: nowMs % 400 ? 0 : 7.5 }), 200],
])
  test(`a shifted origin in ${name} is stopped and signalled`, () => {
    const { hits, signals } = fence(act, cooldownMs);
    assert.ok(hits > 0 && hits <= 8 && signals.includes("farOrigin"), `${hits} hits, and ${signals.length} signals`);
  });

test("one peek between two poses, and poses that lag, are neither", () => {
  const peek = fence((nowMs) => (nowMs % 500 ? {} : { from: nowMs === 5000 ? 7.5 : 0 }));
  assert.deepEqual(peek, { hits: 1, rejected: {}, signals: [] });
  const path = (nowMs) => 6 * Math.sin(nowMs / 250);
  const late = fence((nowMs) => ({
    at: path(nowMs - 140 - (nowMs % 60)),
    from: nowMs % 500 ? undefined : path(nowMs),
  }));
  assert.deepEqual([late.rejected, late.signals], [{}, []]);
});

test("the room of what is removed or replaced is used again, thousands of times", () => {
  const world = alone({ gun: { damage: 1, range: 50, cooldownMs: 0, projectile: { speed: 500 } } });
  world.addPlayer("B", { rig: "ball", health: 1e9 });
  world.setPose("B", { position: [0, 0, -30] });
  const landed = [];
  for (let cycle = 1; cycle <= 3000; cycle++) {
    world.addRig("own", { eye: ORIGIN, hitboxes: [{ name: `part ${cycle}`, zone: "body", shape: ball(1) }] });
    world.updatePlayer("B", { rig: "own" });
    world.addWeapon("own", { damage: cycle, range: 50, cooldownMs: 0, projectile: { speed: 500 } });
    world.updateWeapon("gun", { damage: cycle });
    world.updateConfig({ friendlyFire: cycle % 2 === 0 });
    for (const event of world.tick(TICK_MS * cycle)) if (event.type === "hit") landed.push(event);
    world.launch("own", { origin: ORIGIN, direction: AHEAD, by: "A" });
    world.fire("A", { sequence: cycle, viewTimeMs: TICK_MS * cycle });
    world.damage("B", cycle, { weapon: `trap ${cycle}` });
    world.updatePlayer("B", { rig: "ball" });
    world.removeRig("own");
    world.removeWeapon("own");
  }
  assert.ok(landed.length > 8980);
  for (const { shot, weapon, damage, hitbox } of landed) {
    const cycle = Math.ceil(shot / 3);
    assert.deepEqual([weapon, damage], [[`trap ${cycle}`, "own", "gun"][shot % 3], cycle]);
    assert.ok(
      [0, 1, 2, 3].some((later) => hitbox === `part ${cycle + later}`),
      `${hitbox} in cycle ${cycle}`,
    );
  }
});

const BAD = [
  undefined,
  null,
  Number.NaN,
  Number.POSITIVE_INFINITY,
  -1,
  0,
  0.5,
  1e-30,
  1e9,
  1e30,
  2 ** 32,
  "x",
  true,
  [],
  {},
];

/** Copies of a value, each with one part of it spoiled. */
function* spoiled(value) {
  for (const key of typeof value === "object" ? Object.keys(value ?? {}) : [])
    for (const bad of [...BAD, ...spoiled(value[key])])
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: bad });
}

test("bad input is refused by name or is harmless, and never traps", () => {
  const splash = { radius: 5, damage: 1, minimum: 0.5, onExpiry: true };
  const place = { position: [0, 0, -3], rotation: [0, 0, 0, 1] };
  const query = { shape: { type: "capsule", radius: 1, length: 2 }, ...place, timeMs: 0, ignore: "A", from: ORIGIN };
  const cause = { by: "A", weapon: "trap", timeMs: 0 };
  const projectile = { speed: 99, gravity: 99, inheritVelocity: 1, bounce: { restitution: 1, times: 2 }, splash };
  const recoil = { steps: [{ yawDegrees: 1, pitchDegrees: 1, spreadScale: 1 }], resetMs: 9 };
  const level = hitreg.createLevel({ solids: [{ shape: { type: "box", size: [99, 2, 99] }, position: [0, -2, 0] }] });
  const host = { createLevel: () => level, createWorld: (options) => hitreg.createWorld(options) };
  for (const [method, ...good] of [
    ["viewTime", "A", { sequence: 1, viewTimeMs: 0, clientTimeMs: 0 }, { receivedMs: 0 }],
    ["poseAt", "A", 0],
    ["canSee", "A", "B", 0],
    ["stats", "A"],
    ["overlap", query],
    ["sweep", { ...query, shape: { type: "box", size: [1, 1, 1] }, direction: AHEAD, range: 9 }],
    ["damage", "B", 1, cause],
    ["explode", ORIGIN, splash, cause],
    ["launch", "gun", { origin: ORIGIN, direction: AHEAD, by: "A" }],
    ["steer", 1, 0, { velocity: AHEAD }],
    ["fire", "A", { sequence: 0 }, { directions: [AHEAD] }],
    ["cancelReload", "A"],
    ["removeRig", "soldier"],
    ["removeWeapon", "rifle"],
    ["updatePlayer", "B", { scale: 2 }],
    [
      "updateConfig",
      { maxRewindMs: 9, originLeadMs: 9, maxRaysPerTick: 9, maxFlaggedCaptures: 9, reorderWindow: 9, seed: 1 },
    ],
    ["updateWeapon", "gun", { projectile, recoil, cooldownMs: 9, burst: { count: 2, gapMs: 1 } }],
    ["updateWeapon", "gun", { drawMs: 1, magazine: 4, reserve: 4, reloadMs: 9, reloadRounds: 1, passTeamMates: true }],
    ["updateWeapon", "gun", { projectile: null, volume: { shape: ball(3), ...place, delayMs: 1, durationMs: 30 } }],
  ])
    for (const input of spoiled(good)) {
      const players = {
        A: { def: { rig: "ball", weapon: "gun" }, pose: { position: ORIGIN } },
        B: { def: { rig: "ball" }, pose: { position: [0, 0, -5] } },
      };
      const world = setUp(host, {
        level,
        weapons: { gun: { damage: 1, range: 50, cooldownMs: 0, projectile } },
        players,
      });
      const context = `${method} ${JSON.stringify(input)}`;
      world.tick(0);
      world.launch("gun", { origin: ORIGIN, direction: [0, -1, 0], by: "A" });
      const results = [];
      try {
        results.push(world[method](...input));
      } catch (error) {
        assert.ok(
          error instanceof HitregError && error.code !== "trapped" && /^\S+: ./.test(error.message),
          `${context}: ${error}`,
        );
        world.dispose();
        continue;
      }
      for (const nowMs of [20, 40, 60]) {
        const verdict = world.fire("A", { sequence: nowMs }, { impacts: true });
        if (nowMs === 60) assert.ok(other.replay(world.capture(verdict.shot)).matches, context);
        results.push(verdict, world.reload("A"), world.tick(nowMs));
      }
      JSON.stringify(results, (_, value) => {
        assert.ok(typeof value !== "number" || Number.isFinite(value), context);
        return value;
      });
      world.dispose();
    }
});
