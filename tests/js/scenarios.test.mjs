import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { load } from "hitreg";
import { play, scenarios } from "./support/scenario.mjs";
import { assertSameEverywhere, loadRecorded } from "./support/transcript.mjs";

for (const simd of [true, false]) {
  const { hitreg, transcript } = await loadRecorded({ simd });
  describe(simd ? "the SIMD build" : "the scalar build", () => {
    for (const scenario of scenarios) test(scenario.name, () => play(hitreg, scenario));
    test("the same calls give the same bytes natively and in both bare modules", () =>
      assertSameEverywhere(transcript));
  });
}

test("the runner fails a scenario whose expectation is wrong", async () => {
  const hitreg = await load();
  const steps = [{ tick: [0], expect: [{ type: "kill" }] }];
  assert.throws(() => play(hitreg, { steps }), /step 0 \(tick\)/);
});

test("the comparison fails on one changed byte", async () => {
  const { hitreg, transcript } = await loadRecorded();
  hitreg.createWorld();
  transcript[0].answer = transcript[0].answer.replace(/.$/, "f");
  assert.throws(() => assertSameEverywhere(transcript), /differs at call 0/);
});
