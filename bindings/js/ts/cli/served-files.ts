// Which files `debug` hands to the page: those that it was given, and what is of use in the folders that it was given.

import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { decode } from "../files/json.js";
import { isLevelName, kindOf, mostBytesOf } from "../files/kinds.js";
import { capturesIn } from "../files/logs.js";
import { underName } from "./files.js";

const TEXT = /\.(jsonl?|ndjson|log|txt|out)(\.\d+)?$|^[^.]+$/i;
/** Of a player's record, and a line of the arena's log that says whose a record is. */
const OURS = /"suspicion"|"account"/;

interface ServedFile {
  path: string;
  /** From the folder that was given, with forward slashes. */
  name: string;
}

interface Served {
  files: ServedFile[];
  passedOver: string[];
}

function isOfUse(path: string): boolean {
  const [start, file] = [new Uint8Array(8), openSync(path, "r")];
  readSync(file, start);
  closeSync(file);
  if (kindOf(start) || isLevelName(path) || decode(start) === "hitreg-c") return true;
  if (statSync(path).size > mostBytesOf()) return false;
  const bytes = readFileSync(path);
  return capturesIn(bytes).length > 0 || (TEXT.test(basename(path)) && OURS.test(decode(bytes)));
}

/** The buffers that a .gltf keeps in its own folder or below. The page says what is wrong with one that cannot be read. */
function buffersOf({ path, name }: ServedFile): ServedFile[] {
  try {
    const { buffers = [] }: { buffers?: { uri?: string }[] } = /\.gltf$/i.test(path)
      ? JSON.parse(decode(readFileSync(path)))
      : {};
    const folder = realpathSync(dirname(path));
    return buffers
      .flatMap(({ uri }) => (uri && !uri.startsWith("data:") ? [decodeURIComponent(uri)] : []))
      .map((uri) => ({ path: join(dirname(path), uri), name: name.replace(/[^/]*$/, "") + uri }))
      .filter((buffer) => realpathSync(buffer.path).startsWith(folder + sep));
  } catch {
    return [];
  }
}

/** No link is followed. */
function walk(folder: string, prefix: string, found: ServedFile[], others: ServedFile[]): void {
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))) {
    const file = { path: join(folder, entry.name), name: prefix + entry.name };
    if (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name)) walk(file.path, `${file.name}/`, found, others);
    else (entry.isFile() && isOfUse(file.path) ? found : others).push(file);
  }
}

export function filesToServe(paths: string[]): Served {
  const [found, others]: [ServedFile[], ServedFile[]] = [[], []];
  for (const path of paths) {
    try {
      const before = found.length;
      if (statSync(path).isFile()) found.push({ path, name: basename(path) });
      else walk(path, "", found, others);
      if (found.length === before) throw new Error("it holds no capture, recording, record or level");
    } catch (cause) {
      throw underName(path, cause);
    }
  }
  const files = new Map([...found, ...found.flatMap(buffersOf)].map((file) => [join(file.path), file]));
  return {
    files: [...files.values()],
    passedOver: others.filter(({ path }) => !files.has(path)).map(({ path }) => path),
  };
}
