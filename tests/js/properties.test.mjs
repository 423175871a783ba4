import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "hitreg";
import { Box3, Ray, Vector3 } from "three";
import { seeded, unit } from "./support/random.mjs";
import { setUp } from "./support/scenario.mjs";

const hitreg = await load();
const towards = (from, to, miss = [0, 0, 0]) => unit(to.map((at, axis) => at - from[axis] + miss[axis]));
const ticks = (world, from, count) => Array.from({ length: count }, (_, tick) => world.tick(from + 16 * tick)).flat();

test("the order of arrival within a tick never changes who dies, or who is credited", () => {
  let deaths = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const places = Array.from({ length: 8 }, () => random.list(3, 20));
    const players = places.map((position, id) => ({
      def: { rig: "soldier", weapon: "gun", team: id % 3, health: 45 },
      pose: { position },
    }));
    const shots = places.flatMap((from, id) =>
      [1, 2, 3].map((sequence) => [
        `${id}`,
        {
          sequence,
          viewTimeMs: random.pick([60, 70, 96]),
          direction: towards(from, random.pick(places), [1e-3, -1, 0]),
        },
      ]),
    );
    const play = (maxRaysPerTick) => {
      const world = setUp(hitreg, {
        players,
        weapons: { gun: { damage: 25, range: 99, cooldownMs: 0 } },
        config: { maxAimStepDegrees: 180, maxRaysPerTick },
      });
      ticks(world, 0, 7);
      const shuffled = shots.map((shot) => [random.next(), shot]).sort(([a], [b]) => a - b);
      for (const [, shot] of shuffled) world.fire(...shot);
      ticks(world, 112, 5);
      const states = places.map((_, id) => world.player(`${id}`));
      world.dispose();
      return states;
    };
    const first = play(100);
    for (let again = 0; again < 4; again++) assert.deepEqual(play(100), first, `seed ${seed}`);
    assert.deepEqual(
      play(9).map(({ health }) => health),
      first.map(({ health }) => health),
      `seed ${seed}, deferred`,
    );
    deaths += first.filter(({ alive }) => !alive).length;
  }
  assert.ok(deaths > 60, `${deaths}`);
});

const armed = (weapons, config) =>
  setUp(hitreg, {
    weapons,
    config,
    players: { A: { def: { rig: "ball", weapon: "a" }, pose: { position: [0, 0, 0] } } },
  });

test("no sequence of claims, swaps and reloads beats a weapon's rate", () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const [burstAllowanceMs, stepMs, swaps] = [
      random.pick([0, 150, 350]),
      random.pick([7, 1000 / 60, 50]),
      random.pick([0, 0.05]),
    ];
    const gun = (extras) => ({ damage: 1, range: 9, cooldownMs: random.between(20, 400), ...extras });
    const weapons = { a: gun(), b: gun({ magazine: 3, reloadMs: 500 }) };
    const world = armed(weapons, { burstAllowanceMs, tickRateHz: 1000 / stepMs });
    const accepted = [];
    let [sequence, held] = [100, "a"];
    for (let now = 0; now < 8000; now += stepMs) {
      world.tick(now);
      if (random.next() < swaps) {
        held = random.pick(["a", "b"]);
        world.equip("A", held);
      }
      if (random.next() < 0.05) world.reload("A");
      for (let attempt = now % 3000 < 800 ? 3 : 0; attempt < 3; attempt++) {
        const time = () =>
          random.pick([undefined, now, now - random.between(0, 2000), sequence * 500, -sequence * 500]);
        const weapon = random.pick(["a", "b", held]);
        const verdict = world.fire("A", {
          sequence: ++sequence - random.pick([0, 0, 30]),
          clientTimeMs: time(),
          viewTimeMs: time(),
          weapon,
        });
        if (verdict.status === "accepted") accepted.push({ now, cooldownMs: weapons[weapon].cooldownMs });
      }
    }
    assert.ok(accepted.length > 5);
    // Over any run of shots, the cooldowns between them fit in the time that passed, the allowance and one tick.
    for (const [first, { now: from }] of accepted.entries()) {
      let owedMs = 0;
      for (const { now, cooldownMs } of accepted.slice(first)) {
        assert.ok(owedMs <= now - from + burstAllowanceMs + stepMs + 0.1, `seed ${seed}: from ${from} to ${now}`);
        owedMs += cooldownMs;
      }
    }
  }
});

test("a held trigger gives exactly one shot for each cooldown, at any tick rate", () => {
  for (const [tickRateHz, cooldownMs, burstAllowanceMs] of [
    [60, 110, 0],
    [60, 110, 150],
    [20, 70, 0],
    [128, 33, 350],
    [30, 100, 150],
  ]) {
    const world = armed({ a: { damage: 1, range: 9, cooldownMs } }, { tickRateHz, burstAllowanceMs });
    let accepted = 0;
    for (let tick = 0; tick < 30 * tickRateHz; tick++) {
      world.tick((1000 * tick) / tickRateHz);
      if (world.fire("A", { sequence: tick }).status === "accepted") accepted++;
    }
    const extra = accepted - 30_000 / cooldownMs;
    assert.ok(extra > -1 && extra <= 1 + burstAllowanceMs / cooldownMs, `${accepted} at ${tickRateHz} Hz`);
  }
});

test("no hit is ever granted through geometry", () => {
  const gun = (extras) => ({ damage: 1, range: 40, cooldownMs: 0, muzzleOffset: [0.3, 0, -0.8], ...extras });
  const weapons = {
    plain: gun({ zoneRule: "best" }),
    thick: gun({ radius: 1.5 }),
    fan: gun({ spread: { pattern: "horizontal", count: 2, degrees: 3 } }),
    piercing: gun({ penetration: { materials: { paper: 9 }, players: 5 } }),
    sword: gun({ range: 8, melee: { radius: 1.5, arcDegrees: 90 } }),
    rocket: gun({ projectile: { speed: 400, radius: 0.3, splash: { radius: 20, damage: 1 } } }),
  };
  const counts = { open: 0, favored: 0 };
  for (let seed = 0; seed < 360; seed++) {
    const random = seeded(seed);
    // A wall that cuts the world in two, and a pillar. The shooter and target 0 are on one side of the wall.
    const quad = { positions: [-99, -99, 0, 99, -99, 0, 99, 99, 0, -99, 99, 0], indices: [0, 1, 2, 0, 2, 3] };
    const pillar = new Box3(new Vector3(-1, -9, 5), new Vector3(1, 9, 6));
    const solids = [{ shape: { type: "box", size: [2, 18, 1] }, position: [0, 0, 5.5] }];
    const level =
      seed % 2
        ? { meshes: [quad], solids }
        : { solids: [...solids, { shape: { type: "box", size: [198, 198, 0.02] } }] };
    const places = [
      [random.between(-4, 4), 0, 12],
      [random.between(-4, 4), 0, -1.05],
      [0, 2, random.between(-9, -1.05)],
    ];
    const [eye, weapon] = [[random.between(-2, 2), 0, random.between(0.1, 2)], Object.keys(weapons)[seed % 6]];
    const players = {
      ...places.map((position) => ({ def: { rig: "ball", health: 1e9 }, pose: { position } })),
      A: { def: { rig: "ball", weapon }, pose: { position: eye } },
    };
    const world = setUp(hitreg, {
      level,
      weapons,
      players,
      config: { mode: "casual", maxAimStepDegrees: 180, favorShooterDegrees: 20, maxRaysPerTick: 9999 },
    });
    world.tick(0);
    for (let sequence = 0; sequence < 40; sequence++) {
      const target = random.pick([0, 1, 2]);
      const nudged = (point, by) => point.map((at) => at + random.between(-by, by));
      const [origin, direction] = [nudged(eye, 1), towards(eye, places[target], random.list(3, 2))];
      const rays = Array.from({ length: weapon === "fan" ? 2 : 1 }, () => ({
        position: nudged(places[target], 0.7),
        target: `${target}`,
      }));
      const extras = random.pick([
        { target: `${target}` },
        { rays },
        { camera: nudged(eye, 4), target: `${target}` },
        { origin: undefined },
      ]);
      for (const hit of world
        .fire("A", { sequence, origin, direction, ...extras })
        .hits.filter(({ favored }) => favored)) {
        const [from, to] = [new Vector3(...origin), new Vector3().copy(hit.position)];
        assert.equal(new Ray(from, to.sub(from).normalize()).intersectsBox(pillar), false, `seed ${seed}`);
        counts.favored++;
      }
    }
    const hits = ticks(world, 16, 10).filter(({ type }) => type === "hit");
    assert.deepEqual(
      hits.filter(({ target }) => target !== "0"),
      [],
      `seed ${seed}`,
    );
    counts.open += hits.length;
  }
  assert.ok(counts.open > 100 && counts.favored > 10, JSON.stringify(counts));
});
