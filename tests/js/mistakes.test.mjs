import assert from "node:assert/strict";
import { test } from "node:test";
import { HitregError, load } from "hitreg";
import { Quaternion, Vector3 } from "three";
import { seeded } from "./support/random.mjs";
import { setUp } from "./support/scenario.mjs";
import { loadWrapped } from "./support/transcript.mjs";

const hitreg = await load();
const player = (z) => ({ def: { rig: "ball", weapon: "rifle", health: 1e9 }, pose: { position: [0, 0, z] } });
const duel = (instance = hitreg) => {
  const world = setUp(instance, { players: { A: player(0), B: player(-10) } });
  world.tick(0);
  return world;
};
const refuses = (call, code, field) =>
  assert.throws(call, (error) => {
    assert.ok(error instanceof HitregError, error.stack);
    assert.ok(error.message.startsWith(`${field}: `), error.message);
    assert.equal(error.code, code, error.message);
    return true;
  });

const cyclic = {};
cyclic.self = cyclic;
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const junk = [
  ...[undefined, null, true, 0, -0, -1, 0.5, 1e308, 5e-324, Number.NaN, Number.NEGATIVE_INFINITY, 10n, Symbol("s")],
  ...[
    "",
    "1",
    "abc",
    "__proto__",
    "x".repeat(1e5),
    [],
    [[]],
    [1, 2, 3],
    ["1", "2", "3"],
    new Array(1e9),
    {},
    { length: 1e12 },
  ],
  ...[
    { x: 1n, y: {}, z: [] },
    Object.create(null),
    cyclic,
    revoked.proxy,
    new Map(),
    new Date(),
    () => 0,
    new Float32Array(2),
  ],
  new Proxy({}, { get: () => assert.fail("a getter that throws") }),
];

test("client data of any type gives a verdict, and the next honest shot hits", () => {
  const world = duel();
  const fields = ["clientTimeMs", "viewTimeMs", "weapon", "origin", "direction", "up", "camera", "target", "rays"];
  const random = seeded(1);
  let sequence = 0;
  const claims = [
    ...junk,
    ...junk.flatMap((value) => [
      { sequence: value },
      { sequence: ++sequence, rays: [value, { position: value, target: value }] },
    ]),
    ...junk.flatMap((value) => fields.map((field) => ({ sequence: ++sequence, [field]: value }))),
    ...Array.from({ length: 2000 }, () => ({
      sequence: ++sequence,
      [random.pick(fields)]: random.pick(junk),
      [random.pick(fields)]: random.pick(junk),
    })),
  ];
  for (const verdict of [
    ...claims.map((claim) => world.fire("A", claim)),
    ...junk.map((id) => world.fire(id, { sequence: 1 })),
  ]) {
    assert.deepEqual(JSON.parse(JSON.stringify(verdict)), verdict);
  }
  for (const now of [20, 40, 60, 80, 1000]) world.tick(now);
  assert.equal(world.fire("A", { sequence: ++sequence }).hits[0].target, "B");
});

test("a host's mistake names the field and changes nothing", () => {
  const world = duel();
  const hitbox = { name: "a", zone: "body", shape: { type: "sphere", radius: 1 } };
  const rig = (change, extras) => () =>
    world.addRig("new", { eye: [0, 0, 0], hitboxes: [hitbox, { ...hitbox, name: "b", ...change }], ...extras });
  const weapon = (change) => () => world.addWeapon("new", { damage: 1, range: 1, cooldownMs: 0, ...change });
  const mesh = (mesh) => () => hitreg.createLevel({ meshes: [{ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], ...mesh }] });
  const query = { origin: [0, 0, 0], direction: [0, 0, -1], range: 20, timeMs: 0 };
  const mistakes = [
    [rig({ shape: { type: "sphere", radius: -1 } }), "invalidValue", "rig.hitboxes[1].shape.radius"],
    [rig({ shape: { type: "sphere", radius: "1" } }), "invalidValue", "rig.hitboxes[1].shape.radius"],
    [rig({ shape: { type: "wedge", size: [1, 1, 1] } }), "invalidValue", "rig.hitboxes[1].shape.type"],
    [rig({ postion: [0, 0, 0] }), "unknownField", "rig.hitboxes[1].postion"],
    [rig({ zone: undefined }), "missingField", "rig.hitboxes[1].zone"],
    [rig({ name: "a" }), "duplicate", "rig.hitboxes[1].name"],
    [rig({ rotation: [0, 0, 0, 0] }), "invalidValue", "rig.hitboxes[1].rotation"],
    [rig({}, { hitboxes: new Array(65).fill(hitbox) }), "limit", "rig.hitboxes"],
    [rig({}, { stances: { low: { hitboxes: { tail: {} } } } }), "notFound", "rig.stances.low.hitboxes.tail"],
    [rig({}, { eye: [0, 0] }), "invalidValue", "rig.eye"],
    [() => world.addRig("new", cyclic), "invalidValue", `rig${".self".repeat(17)}`],
    [weapon({ range: Number.NaN }), "invalidValue", "weapon.range"],
    [weapon({ spread: { pattern: "cone", count: 65, degrees: 1 } }), "limit", "weapon.spread.count"],
    [weapon({ spread: { pattern: "cone", count: 1.5, degrees: 1 } }), "invalidValue", "weapon.spread.count"],
    [weapon({ projectile: { speed: 0 } }), "invalidValue", "weapon.projectile.speed"],
    [weapon({ projectile: { speed: 1, splash: { radius: 1 } } }), "missingField", "weapon.projectile.splash.damage"],
    [weapon({ projectile: { speed: 1 }, melee: { radius: 1 } }), "invalidValue", "weapon.melee"],
    [weapon({ falloff: { start: 9, end: 1, minimum: 0 } }), "invalidValue", "weapon.falloff.end"],
    [weapon({ penetration: { materials: { wood: 0 } } }), "invalidValue", "weapon.penetration.materials.wood"],
    [weapon({ magazine: 0 }), "invalidValue", "weapon.magazine"],
    [weapon({ reloadMs: 5 }), "invalidValue", "weapon.reloadMs"],
    [() => world.fire("A", { sequence: 1 }, { damageScale: -1 }), "invalidValue", "options.damageScale"],
    [() => world.occlude(1, 0, 1), "notFound", "shot"],
    [() => world.setWind([0, 1]), "invalidValue", "wind"],
    [() => world.updatePlayer("A", { team: 1, health: 0 }), "invalidValue", "player.health"],
    [weapon({ multipliers: { head: -1 } }), "invalidValue", "weapon.multipliers.head"],
    [() => world.addWeapon("rifle", { damage: 1, range: 1, cooldownMs: 0 }), "duplicate", "name"],
    [mesh({ indices: [0, 1, 3] }), "invalidValue", "level.meshes[0].indices[2]"],
    [mesh({ indices: [0, 1, -2] }), "invalidValue", "level.meshes[0].indices[2]"],
    [mesh({ position: [2e6, 0, 0] }), "limit", "level.meshes[0].position"],
    [mesh({ indices: new Uint32Array(3 * 2_000_001) }), "limit", "level.meshes"],
    [mesh({ positions: [0, 0, 0, 1] }), "invalidValue", "level.meshes[0].positions"],
    [
      () => world.addSolid("s", { shape: { type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0] } }),
      "invalidValue",
      "solid.shape.points",
    ],
    [() => world.moveSolid("s", {}), "notFound", "id"],
    [() => world.addPlayer("C", { rig: "none" }), "notFound", "player.rig"],
    [() => world.addPlayer("C", { rig: "ball", weapon: "none" }), "notFound", "player.weapon"],
    [() => world.addPlayer(Number.NaN, { rig: "ball" }), "invalidValue", "id"],
    [() => world.setPose("C", { position: [0, 0, 0] }), "notFound", "id"],
    [() => world.setPose("A", {}), "missingField", "pose.position"],
    [() => world.equip("A", "none"), "notFound", "weapon"],
    [() => world.setLatency("A", -1), "invalidValue", "roundTripMs"],
    [() => world.tick(Number.NaN), "invalidValue", "nowMs"],
    [() => world.hitTest({ ...query, direction: [0, 0, 0] }), "invalidValue", "query.direction"],
    [() => world.raycast({ ...query, timeMs: undefined }), "invalidValue", "query.timeMs"],
    [() => world.fire("A", { sequence: 1 }, { receivedMs: Number.NaN }), "invalidValue", "options.receivedMs"],
    [() => hitreg.createWorld({ preset: "arcade" }), "invalidValue", "preset"],
    [() => hitreg.createWorld({ maxRewindMs: 1 }), "unknownField", "options"],
  ];
  for (const mistake of mistakes) refuses(...mistake);
  rig({})();
  weapon({})();
  world.addPlayer("C", { rig: "new", weapon: "new" });
  assert.deepEqual(world.fire("A", { sequence: 1 }), duel().fire("A", { sequence: 1 }));
});

test("the limits on players and on history are refused by name", () => {
  const crowd = setUp(hitreg, {});
  for (let id = 0; id < 4096; id++) crowd.addPlayer(id, { rig: "ball" });
  assert.throws(() => crowd.addPlayer("one more", { rig: "ball" }), { code: "limit", message: /4096 players/ });
  crowd.dispose();

  const long = setUp(hitreg, { config: { tickRateHz: 1000, maxRewindMs: 2000 } });
  assert.throws(
    () => {
      for (let id = 0; id < 4096; id++) long.addPlayer(id, { rig: "ball" });
    },
    { code: "limit", message: /256 MB/ },
  );
  assert.ok(long.historyBytes() <= 256 * 2 ** 20);
  long.dispose();
});

test("a user's text cannot start a new line in a message", () => {
  assert.throws(
    () => duel().equip("A", "x\nforged"),
    ({ message }) => !message.includes("\n") && message.includes("forged"),
  );
});

test("a library's vectors and typed arrays serve as vectors", () => {
  const world = duel();
  const shape = { type: "box", size: new Vector3(2, 2, 2) };
  world.addSolid(1, { shape, position: Float32Array.of(0, 0, -5), rotation: new Quaternion() });
  world.setPose("B", { position: new Vector3(0, 0, -9), rotation: new Quaternion() });
  world.tick(20);
  const query = {
    origin: new Vector3(),
    direction: Float64Array.of(0, 0, -1),
    range: Number.POSITIVE_INFINITY,
    timeMs: 20,
    ignore: "A",
  };
  assert.equal(world.raycast(query).distance, 4);
});

test("a level outlives its handle in the worlds that share it, and stale objects harm nothing", async () => {
  const level = hitreg.createLevel({ solids: [{ shape: { type: "sphere", radius: 1 } }] });
  const [first, second] = [hitreg.createWorld({ level }), hitreg.createWorld({ level })];
  level.dispose();
  first.dispose();
  first.dispose();
  hitreg.createWorld();
  refuses(() => first.tick(0), "disposed", "world");
  refuses(() => hitreg.createWorld({ level }), "disposed", "level");
  const other = await load();
  refuses(() => other.createWorld({ level }), "invalidValue", "options.level");
  assert.equal(second.raycast({ origin: [0, 0, 5], direction: [0, 0, -1], range: 9, timeMs: 0 }).distance, 4);
});

test("after a trap an instance gives one named error, and others live", async () => {
  const hitreg_mark_sent = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  const broken = await loadWrapped({}, (exports) => ({ ...exports, hitreg_mark_sent }));
  const world = duel(broken);
  for (const call of [() => world.markSent(), () => world.tick(20), () => broken.createWorld()]) {
    assert.throws(call, { name: "HitregError", code: "trapped" });
  }
  assert.equal(duel().fire("A", { sequence: 1 }).status, "accepted");
});
