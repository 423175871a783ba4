import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../../../pkg/js/cli.js", import.meta.url));

export const hitregCommand = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });

/** An empty folder that lasts as long as a test. */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "hitreg-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
