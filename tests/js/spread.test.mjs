import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "hitreg";
import { Vector3 } from "three";
import { assertMatches, setUp } from "./support/scenario.mjs";

const hitreg = await load();
const degreesFrom = (aim, ray) => (new Vector3(...aim).angleTo(new Vector3().copy(ray)) * 180) / Math.PI;

test("every fan has exactly its rays, evenly and symmetrically spaced", () => {
  for (let count = 1; count <= 20; count++) {
    for (let degrees = 1; degrees <= 90; degrees++) {
      const rays = hitreg.spreadDirections({ direction: [0, 0, -1] }, { pattern: "horizontal", count, degrees });
      assert.equal(rays.length, count);
      for (const [index, { x, y, z }] of rays.entries()) {
        const expected = count === 1 ? 0 : degrees / 2 - (degrees * index) / (count - 1);
        assert.ok(Math.abs((Math.atan2(x, -z) * 180) / Math.PI - expected) < 1e-4 && y === 0);
        assert.equal(x + rays[count - 1 - index].x, 0);
      }
    }
  }
});

test("a fan keeps its width at any pitch, straight up too", () => {
  for (const direction of [
    [1, 2, 3],
    [0, 1, 0],
    [0, -1, 0],
  ]) {
    for (const pattern of ["horizontal", "vertical"]) {
      const rays = hitreg.spreadDirections({ direction }, { pattern, count: 3, degrees: 40 });
      assertMatches(
        rays.map((ray) => degreesFrom(direction, ray)),
        [20, 0, 20],
      );
    }
  }
});

test("a fan keeps its width and its unit rays when `up` is almost along the aim", () => {
  const direction = [0.564, -0.221, -0.795];
  for (const aside of [2e-5, 1e-4, 1e-3, 1e-2, 0.2]) {
    for (const pattern of ["horizontal", "vertical"]) {
      const up = [0.564 + aside, -0.221 - 0.4 * aside, -0.795 + 0.7 * aside];
      for (const ray of hitreg.spreadDirections({ direction, up }, { pattern, count: 2, degrees: 90 })) {
        assert.ok(Math.abs(Math.hypot(ray.x, ray.y, ray.z) - 1) < 1e-6, `${aside}`);
        assert.ok(Math.abs(degreesFrom(direction, ray) - 45) < 1e-4, `${aside}`);
      }
    }
  }
});

test("a cone is uniform in solid angle", () => {
  const cells = new Array(16).fill(0);
  for (let seed = 0; seed < 250; seed++) {
    for (const { x, y, z } of hitreg.spreadDirections(
      { direction: [0, 0, -1] },
      { pattern: "cone", count: 64, degrees: 120 },
      seed,
    )) {
      assert.ok(Math.abs(Math.hypot(x, y, z) - 1) < 1e-6 && -z >= 0.5);
      cells[4 * Math.floor((1 + z) * 8) + 2 * (x > 0) + (y > 0)]++;
    }
  }
  const chiSquared = cells.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
  assert.ok(chiSquared < 37.7, `${chiSquared} is past the 99.9th percentile for 15 degrees of freedom`);
});

test("a cone changes with each shot and each secret, and a client can predict only a shared one", () => {
  const spread = { pattern: "cone", count: 3, degrees: 20 };
  const shots = (config) => {
    const weapons = { gun: { damage: 1, range: 1, cooldownMs: 0, spread } };
    const world = setUp(hitreg, {
      config,
      weapons,
      players: { A: { def: { rig: "ball", weapon: "gun" }, pose: { position: [0, 0, 0] } } },
    });
    world.tick(0);
    return [1, 2].map((sequence) =>
      world.fire("A", { sequence }, { impacts: true }).impacts.map(({ position }) => position),
    );
  };
  const predicted = [1, 2].map((sequence) => hitreg.spreadDirections({ direction: [0, 0, -1] }, spread, sequence));
  assert.deepEqual(shots({ sharedSpread: true }), predicted);
  const secret = [{ seed: 1 }, { seed: 2 }, { seed: undefined }, { seed: undefined }].flatMap(shots);
  assert.equal(new Set([...secret, ...predicted].map((rays) => JSON.stringify(rays))).size, 10);
});
