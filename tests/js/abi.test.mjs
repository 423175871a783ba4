import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { brawl } from "./support/brawl.mjs";
import { seeded } from "./support/random.mjs";
import { play, scenarios } from "./support/scenario.mjs";
import { abiModule, assertSameEverywhere, loadRecorded, replayInWasm } from "./support/transcript.mjs";

const built = (path) => readFileSync(new URL(`../../pkg/${path}`, import.meta.url));
const callsOf = (module) =>
  WebAssembly.Module.exports(module)
    .map(({ name }) => name)
    .filter((name) => name.startsWith("hitreg_"))
    .sort();

test("every build exports the documented calls, and the bare modules import nothing", () => {
  const documented = [...String(built("abi/reference.md")).matchAll(/^\| `(hitreg_\w+)`/gm)].map(([, name]) => name);
  const expected = [...documented, "hitreg_version", "hitreg_input", "hitreg_output"].sort();
  for (const variant of ["scalar", "simd"]) {
    assert.deepEqual(WebAssembly.Module.imports(abiModule(variant)), []);
    assert.deepEqual(callsOf(abiModule(variant)), expected);
    assert.deepEqual(callsOf(new WebAssembly.Module(built(`js/hitreg.${variant}.wasm`))), expected);
  }
});

test("only the SIMD builds have SIMD instructions", async () => {
  const { default: binaryen } = await import("binaryen");
  for (const path of ["abi/hitreg.scalar", "js/hitreg.scalar", "abi/hitreg.simd", "js/hitreg.simd"]) {
    assert.equal(
      binaryen
        .readBinary(built(`${path}.wasm`))
        .emitText()
        .includes("f32x4."),
      path.endsWith("simd"),
      path,
    );
  }
});

test("random matches give the same bytes everywhere, with no NaN or negative zero", async () => {
  const { hitreg, transcript } = await loadRecorded();
  const results = [1, 2, 3].flatMap((seed) => brawl(hitreg, seed));
  assert.ok(results.filter(({ type }) => type === "kill").length > 10);
  assert.deepEqual(JSON.parse(JSON.stringify(results)), results);
  assertSameEverywhere(transcript);
});

test("corrupt input, wrong lengths and stale handles give a status, never a trap", async () => {
  const { hitreg, transcript } = await loadRecorded();
  for (const scenario of scenarios) play(hitreg, scenario);
  const random = seeded(5);
  const corrupt = (call) => {
    const [name, handle, hex] = call.split(" ");
    const bytes = Buffer.from(hex, "hex");
    const at = Math.floor(random.between(0, bytes.length));
    if (random.next() < 0.2) return `${name} ${handle} ${hex.slice(0, 2 * at)}`;
    if (random.next() < 0.2) return `${name} ${Math.floor(random.between(0, 2 ** 18))} ${hex}`;
    bytes.fill(random.pick([0, 1, 0x7f, 0x80, 0xff]), at, Math.min(bytes.length, at + random.pick([1, 1, 2, 4])));
    return `${name} ${handle} ${bytes.toString("hex")}`;
  };
  for (let round = 0; round < 10; round++) {
    const calls = transcript.flatMap(({ call }) => (call.includes("_create") ? [call] : [call, corrupt(call)]));
    calls.push(...transcript.filter(({ call }) => call.includes("_create")).map(({ call }) => corrupt(call)));
    const refused = replayInWasm("simd", calls).filter((answer) => answer.startsWith("-"));
    assert.ok(refused.length > 100 && refused.length < calls.length);
  }
});
