import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "hitreg";
import { seeded } from "./support/random.mjs";

const hitreg = await load();
const RIGS = { r6: hitreg.readyRig("r6"), r15: hitreg.readyRig("r15") };
const rigOf = (id) => (id % 3 === 0 ? "r6" : "r15");

function crowd(size) {
  const [world, ids] = [hitreg.createWorld({ config: { seed: 1 }, record: true }), [...Array(size).keys()]];
  for (const [name, rig] of Object.entries(RIGS)) world.addRig(name, rig);
  for (const id of ids) world.addPlayer(id, { rig: rigOf(id) });
  return { world, ids };
}

test("setPoses does what setPose for each does, with any of its lists, and names the unusable", () => {
  const [random, one, many] = [seeded(3), crowd(70), crowd(70)];
  for (let tick = 0; tick < 32; tick++) {
    const lengths = (id) => ({ rotation: 4, aim: 3, eye: 3, parts: 7 * RIGS[rigOf(id)].hitboxes.length });
    const poses = one.ids.map((id) => {
      const fields = [["position", 3], ...Object.entries(lengths(id)).filter((_, bit) => (tick >> bit) & 1)];
      const numbers = (length) => Float32Array.from(random.list(length, random.next() < 0.02 ? Number.NaN : 3));
      return Object.fromEntries(fields.map(([key, length]) => [key, numbers(length)]));
    });
    const column = (key) => [key.replace(/s?$/, "s"), Float32Array.from(poses.flatMap((pose) => [...pose[key]]))];
    const unusable = many.world.setPoses(many.ids, Object.fromEntries(Object.keys(poses[0]).map(column)));
    assert.deepEqual(
      unusable,
      one.ids.filter((id) => !one.world.setPose(id, poses[id])),
    );
    for (const { world } of [one, many]) world.tick(16 * tick);
    assert.deepEqual(many.world.scene(), one.world.scene());
  }
  assert.deepEqual(many.world.recording(), one.world.recording());
});

test("a mistake in setPoses is named, and sets nobody's pose", () => {
  const [{ world, ids }, positions] = [crowd(2), new Float32Array(6)];
  for (const [given, poses, message] of [
    [[0, "absent"], { positions }, /no player "absent"/],
    [ids, {}, /^poses.positions: needs 6 numbers for these players, not 0/],
    [ids, { positions: [0, 0, 0, 0, 0, 0] }, /^poses.positions: must be a Float32Array/],
    [ids, { positions, parts: new Float32Array(42) }, /^poses.parts: needs 147 numbers/],
    [ids, { positions, rotation: positions }, /unknown key "rotation"/],
    [Array(4097).fill(0), { positions }, /^ids: 4097 is past the limit/],
    [null, { positions }, /^ids: must be a list/],
  ]) {
    assert.throws(() => world.setPoses(given, poses), { name: "HitregError", message });
  }
  world.tick(0);
  assert.deepEqual(world.scene().players, []);
});

test("each tick keeps the last usable parts, however poses, ticks and changes of rig come", () => {
  const [random, world] = [seeded(5), hitreg.createWorld({ config: { hitboxPaddingStuds: 0 } })];
  const ball = (name) => ({ name: `${name}`, zone: "body", shape: { type: "sphere", radius: 1 } });
  const counts = [3, 9];
  for (const count of counts)
    world.addRig(`${count}`, { eye: [0, 0, 0], hitboxes: [...Array(count).keys()].map(ball) });
  world.addPlayer("a", { rig: "3" });
  // The last ball is `x` along the ray, and the others are out of its way.
  const partsAt = (count, x) =>
    Float32Array.from([...Array(count).keys()].flatMap((at) => [x, 9 * (count - 1 - at), 0, 0, 0, 0, 1]));
  const found = (timeMs) => world.hitTest({ origin: [0, 0, 0], direction: [1, 0, 0], range: 999, timeMs })?.distance;
  const expected = new Map();
  let [count, x, isRelevant, nowMs] = [3, 10, true, 0];
  world.setPose("a", { position: [0, 0, 0], parts: partsAt(count, x) });
  for (let step = 0; step < 2000; step++) {
    const [choice, next] = [random.next(), 10 + Math.floor(900 * random.next())];
    if (choice < 0.4) {
      if (step > 500 && choice < 0.02) {
        count = random.pick(counts);
        world.updatePlayer("a", { rig: `${count}` });
      }
      x = next;
      assert.ok(world.setPose("a", { position: [0, 0, 0], parts: partsAt(count, x) }));
    } else if (choice < 0.5) {
      const [position, parts] = choice < 0.45 ? [Number.NaN, next] : [0, Number.NaN];
      assert.ok(!world.setPose("a", { position: [position, 0, 0], parts: partsAt(count, parts) }));
    } else if (choice < 0.53) {
      isRelevant = !isRelevant;
      world.setRelevant("a", isRelevant);
    } else {
      nowMs += choice < 0.6 ? 0 : 20;
      world.tick(nowMs);
      expected.set(nowMs, isRelevant ? x - 1 : undefined).delete(nowMs - 160);
      for (const [timeMs, distance] of expected) assert.equal(found(timeMs), distance, `step ${step}, at ${timeMs}`);
    }
  }
});

test("numbers of every kind, and strings that look like them, are different ids", () => {
  const [{ world }, ids] = [crowd(0), [0, 1, "1", 1.5, -1, 4095, 4096, 2 ** 32 + 1]];
  for (const [at, id] of ids.entries()) world.addPlayer(id, { rig: "r6", health: at + 1 });
  for (const [at, id] of ids.entries()) {
    assert.equal(world.player(id).health, at + 1);
    world.removePlayer(id);
    assert.throws(() => world.player(id), { code: "notFound" });
  }
});
