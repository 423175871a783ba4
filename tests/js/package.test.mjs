import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "./support/command.mjs";
import { example, promised } from "./support/readme.mjs";

const root = fileURLToPath(new URL("../../", import.meta.url));
const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });

test("the tarball, installed in an empty folder, runs the README's example and the command", (context) => {
  const folder = scratchFolder(context);
  // Its one dependency is packed too, so that no registry is needed.
  execSync(`npm pack --ignore-scripts --pack-destination "${folder}" . ./node_modules/commander`, {
    cwd: root,
    stdio: "pipe",
  });
  const tarballs = readdirSync(folder).map((name) => `./${name}`);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  execSync(`npm install --offline --no-audit ${tarballs.join(" ")}`, { cwd: folder, stdio: "pipe" });
  assert.deepEqual(
    readdirSync(join(folder, "node_modules")).filter((name) => /^\w/.test(name)),
    ["commander", "hitreg"],
  );
  assert.match(execSync("npx --offline hitreg --help", { cwd: folder, encoding: "utf8" }), /explain.*debug.*simulate/s);
  assert.match(readFileSync(join(folder, "node_modules/hitreg/pkg/js/debugger/index.html"), "utf8"), /hitreg debugger/);

  // Only the command needs it.
  rmSync(join(folder, "node_modules/commander"), { recursive: true });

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
  assert.match(output, /SIMD.*originTooFar.*npx hitreg debug/s);
  assert.throws(() => node(root, "examples/demo/main.mjs", "--level", "absent.glb"), {
    stderr: /^error: .*absent\.glb/,
  });
});

test("the laser-tag example plays a round to its end, in under 100 lines", () => {
  assert.match(node(root, "examples/laser-tag.mjs"), /fan tags .*(Red 10, blue [1-9]|Red [1-9]\d?, blue 10)/s);
  assert.ok(readFileSync(join(root, "examples/laser-tag.mjs"), "utf8").split("\n").length < 100);
});
