import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { example, promised } from "./support/readme.mjs";

const root = fileURLToPath(new URL("../../", import.meta.url));
const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });

test("the tarball, installed in an empty folder, runs the README's example and has no dependencies", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "hitreg-"));
  context.after(() => rmSync(folder, { recursive: true }));
  execSync(`npm pack --ignore-scripts --pack-destination "${folder}"`, { cwd: root, stdio: "pipe" });
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  execSync(`npm install --offline --no-audit ./${tarball}`, { cwd: folder, stdio: "pipe" });
  assert.deepEqual(
    readdirSync(join(folder, "node_modules")).filter((name) => /^\w/.test(name)),
    ["hitreg"],
  );

  writeFileSync(join(folder, "example.js"), example);
  assert.equal(node(folder, "example.js"), promised.map((line) => `${line}\n`).join(""));

  writeFileSync(join(folder, "example.ts"), example);
  node(
    folder,
    join(root, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "example.ts",
  );
});

test("the demo confirms more hits with rewind than without, and names a level that it cannot read", () => {
  const output = node(root, "examples/demo/main.mjs");
  const [, rewound, unrewound] = output.match(/confirmed +([\d.]+)% +([\d.]+)%/).map(Number);
  assert.ok(rewound > 99 && unrewound < 80, output);
  assert.match(output, /SIMD.*originTooFar/s);
  assert.throws(() => node(root, "examples/demo/main.mjs", "--level", "absent.glb"), {
    stderr: /^error: .*absent\.glb/,
  });
});

test("the laser-tag example plays a round to its end, in under 100 lines", () => {
  assert.match(node(root, "examples/laser-tag.mjs"), /fan tags .*(Red 10, blue [1-9]|Red [1-9]\d?, blue 10)/s);
  assert.ok(readFileSync(join(root, "examples/laser-tag.mjs"), "utf8").split("\n").length < 100);
});
