import { readFileSync, statSync } from "node:fs";
import { messageOf } from "../error.js";

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EACCES: "it may not be read" };

/** Reads a file and hands it to `parse`. Whatever goes wrong is reported under the file's name. */
export function openFile<T>(path: string, mostBytes: number, parse: (bytes: Uint8Array) => T): T {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Error("it is a folder");
    if (stats.size > mostBytes) throw new Error(`it is past the limit of ${mostBytes / 2 ** 20} MB`);
    return parse(readFileSync(path));
  } catch (cause) {
    throw new Error(`${path}: ${CAUSES[(cause as NodeJS.ErrnoException).code ?? ""] ?? messageOf(cause)}`, { cause });
  }
}
