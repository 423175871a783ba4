// Finds players' records in files, folders and recordings.

import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { decode } from "../files/json.js";
import { kindOf } from "../files/kinds.js";
import { capturesIn } from "../files/logs.js";
import { type ParsedRecord, parseRecords } from "../files/records.js";
import type { Hitreg } from "../types/api.js";
import { openFile, underName } from "./files.js";

type FoundRecord = ParsedRecord & { path: string };

export interface Collection {
  found: FoundRecord[];
  /** How many files gave them, and how many were captures, which hold no record. */
  recordFiles: number;
  recordings: number;
  captures: number;
  /** Each file that could not be read, with the cause. */
  problems: string[];
}

/** Each player's record as they left, or as the match ended. */
function playRecords(hitreg: Hitreg, bytes: Uint8Array): ParsedRecord[] {
  let playback = hitreg.openRecording(bytes);
  try {
    if (!playback.config.watchAim) {
      playback.dispose();
      playback = hitreg.openRecording(bytes, { config: { watchAim: true } });
    }
    while (playback.step());
    return playback.players().map(({ id, record }) => ({ which: `player ${JSON.stringify(id)}`, record }));
  } finally {
    playback.dispose();
  }
}

/** Each file is given once, however many paths and links lead to it. */
function* filesUnder(paths: string[], seen: Set<string>, problems: string[], isGiven: boolean): Generator<string> {
  for (const path of paths) {
    try {
      const stats = statSync(path);
      const real = stats.isFIFO() ? path : realpathSync(path);
      if (seen.has(real)) continue;
      seen.add(real);
      if (stats.isDirectory()) {
        const names = readdirSync(path).sort();
        const inside = names.map((name) => join(path, name));
        yield* filesUnder(inside, seen, problems, false);
      } else if (stats.isFile() || isGiven) yield path;
      else throw new Error("it is not a plain file");
    } catch (cause) {
      problems.push(underName(path, cause).message);
    }
  }
}

/** `ignored` are files that exist, and may lie among the records. */
export function collect(
  hitreg: Hitreg,
  paths: string[],
  ignored: string[],
  onProgress: (share: number) => void,
): Collection {
  const all: Collection = { found: [], recordFiles: 0, recordings: 0, captures: 0, problems: [] };
  const files = [...filesUnder(paths, new Set(ignored.map((path) => realpathSync(path))), all.problems, true)];
  for (const [index, path] of files.entries()) {
    try {
      openFile(path, (bytes) => {
        const kind = kindOf(bytes);
        if (kind === "capture" || (!kind && capturesIn(bytes).length > 0)) return void all.captures++;
        const records = kind ? playRecords(hitreg, bytes) : parseRecords(hitreg, decode(bytes));
        for (const one of records) all.found.push({ path, ...one });
        all[kind ? "recordings" : "recordFiles"]++;
      });
    } catch (error) {
      all.problems.push((error as Error).message);
    }
    onProgress((index + 1) / files.length);
  }
  return all;
}
