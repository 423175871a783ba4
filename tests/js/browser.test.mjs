import assert from "node:assert/strict";
import { test } from "node:test";
import { barePage, skip } from "./support/browser.mjs";
import { example, promised } from "./support/readme.mjs";

test("the README's example runs in a browser, on the SIMD build, with no bundler", { skip }, async (context) => {
  const { printed } = await barePage(context, `${example}; console.log(hitreg.simd)`);
  assert.deepEqual(printed, [...promised, "true"]);
});

test("the simulator runs in a browser", { skip }, async (context) => {
  const { tab, printed } = await barePage(context);
  const [row] = await tab.evaluate(async () => {
    const [{ load }, { simulate }] = await Promise.all([import("hitreg"), import("hitreg/simulator")]);
    return simulate(await load(), { preset: "ranked", roundTripsMs: [100], seconds: 20 });
  });
  assert.ok(row.seen > 50 && row.agreement > 0.98 && row.lost === 0, JSON.stringify(row));
  assert.deepEqual(printed, []);
});
