import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { HitregError } from "hitreg";

const folder = new URL("../../scenarios/", import.meta.url);
const special = { $NaN: Number.NaN, $Infinity: Number.POSITIVE_INFINITY };
const revive = (key, value) => {
  if (key === "parts") return Float32Array.from(value);
  return typeof value === "string" && value in special ? special[value] : value;
};
const read = (file) => JSON.parse(readFileSync(new URL(file, folder), "utf8"), revive);

const common = read("_common.json");
export const scenarios = readdirSync(folder)
  .filter((file) => /^[a-z].*\.json$/.test(file))
  .flatMap(read);

export function assertMatches(actual, expected, path = "result") {
  if (typeof expected === "number") {
    assert.ok(
      typeof actual === "number" && Math.abs(actual - expected) <= 0.002,
      `${path} is ${actual}, not ${expected}`,
    );
  } else if (typeof expected === "object" && expected !== null) {
    assert.ok(typeof actual === "object" && actual !== null, `${path} is ${actual}`);
    if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `${path} is ${JSON.stringify(actual)}`);
    for (const key of Object.keys(expected)) assertMatches(actual[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(actual, expected, `${path} is ${JSON.stringify(actual)}, not ${expected}`);
  }
}

/** A world with the common rigs and weapons, and whatever the scenario adds. */
export function setUp(hitreg, { level, preset, config, rigs, weapons, players = {} }) {
  const world = hitreg.createWorld({
    level: level && hitreg.createLevel(level),
    preset,
    config: { ...common.config, ...config },
  });
  for (const [name, rig] of Object.entries({ ...common.rigs, ...rigs })) world.addRig(name, rig);
  for (const [name, weapon] of Object.entries({ ...common.weapons, ...weapons })) world.addWeapon(name, weapon);
  for (const [id, { def, pose }] of Object.entries(players)) {
    world.addPlayer(id, def);
    world.setPose(id, pose);
  }
  return world;
}

function run(world, { fromMs, toMs, hz, move = {} }) {
  return Array.from({ length: Math.round(((toMs - fromMs) * hz) / 1000) + 1 }, (_, tick) => {
    for (const [id, { from, velocity }] of Object.entries(move)) {
      world.setPose(id, { position: from.map((start, axis) => start + (velocity[axis] * tick) / hz) });
    }
    return world.tick(fromMs + (1000 * tick) / hz);
  }).flat();
}

export function play(hitreg, scenario) {
  let world = setUp(hitreg, scenario);
  let remembered;
  for (const [index, step] of scenario.steps.entries()) {
    const [method, input] = Object.entries(step)[0];
    const call = () => (method === "run" ? run(world, input) : world[method](...input));
    const where = `step ${index} (${method})`;
    if (method === "restart") {
      world = setUp(hitreg, scenario);
    } else if (step.error) {
      const { code, names } = step.error;
      assert.throws(
        call,
        (error) => error instanceof HitregError && error.code === code && error.message.includes(names),
        where,
      );
    } else {
      const result = call();
      // JSON would lose a NaN, an infinity or a negative zero.
      if (result !== undefined) assert.deepEqual(JSON.parse(JSON.stringify(result)), result, where);
      const recall = (_, value) => (value === "$remembered" ? remembered : value);
      if ("expect" in step) assertMatches(result, JSON.parse(JSON.stringify(step.expect), recall), where);
      if (step.remember) remembered = result[step.remember];
    }
  }
}
