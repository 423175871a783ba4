// Reads and writes the user's files. Whatever goes wrong is reported under the file's name.

import { randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { messageOf } from "../error.js";
import { mostBytesOf, requireFits } from "../files/kinds.js";
import { LimitCode } from "../generated/abi.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EEXIST: "it exists already",
};

export function openFile<T>(path: string, parse: (bytes: Uint8Array) => T, mostBytes = mostBytesOf()): T {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Error("it is a folder");
    requireFits(stats.size, mostBytes);
    return parse(readFileSync(path));
  } catch (cause) {
    throw underName(path, cause);
  }
}

export function underName(path: string, cause: unknown): Error {
  const { code = "", path: culprit = path } = cause as NodeJS.ErrnoException;
  return new Error(`${culprit}: ${CAUSES[code] ?? messageOf(cause)}`, { cause });
}

export function openConfig<T>(path: string, parse: (bytes: Uint8Array) => T): T {
  return openFile(path, parse, LimitCode.configBytes);
}

/** The file is the old one or the new one, however the process ends. A link to it, and its permissions, are kept. */
export function writeWhole(path: string, text: string): void {
  const isThere = existsSync(path);
  const target = isThere ? realpathSync(path) : path;
  const partial = `${target}.${randomUUID()}.partial`;
  try {
    writeFileSync(partial, text, { flag: "wx", flush: true });
    if (isThere) chmodSync(partial, statSync(target).mode);
    renameSync(partial, target);
  } catch (cause) {
    if (existsSync(partial)) rmSync(partial);
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new Error(`${path}: there is no such folder`, { cause });
    throw underName(path, Object.assign(cause as Error, { path }));
  }
}
