// Reads whatever files were given, and says which of them it passed over, and why.

import type { Config, Hitreg, LevelDef } from "hitreg";
import { parseObj } from "hitreg/three";
import { decode } from "../../pkg/js/files/json.js";
import { isLevelName, kindOf, mostBytesOf, requireFits } from "../../pkg/js/files/kinds.js";
import { capturesIn, dateOf, timeIn } from "../../pkg/js/files/logs.js";
import { parseRecords } from "../../pkg/js/files/records.js";
import { progress } from "./dom.js";
import type { Shot } from "./match-log.js";
import type { Captures } from "./sources/captures.js";
import { messageOf } from "./wording.js";

export interface NamedLevel {
  name: string;
  def: LevelDef;
}

export class Opening {
  level: NamedLevel | undefined;
  recording: { name: string; bytes: Uint8Array } | undefined;
  config: Partial<Config> | undefined;
  /** The last of the captures. They and the records have gone into `captures`. */
  shot: Shot | undefined;
  hasRecords = false;
  readonly problems: string[] = [];
  readonly #buffers = new Set<File>();

  constructor(
    readonly hitreg: Hitreg,
    readonly captures: Captures,
    readonly files: File[],
  ) {}

  /** Levels go first, since they claim their buffers. */
  async read(): Promise<void> {
    const rank = ({ name }: File): number => Number(!isLevelName(name));
    const files = this.files.toSorted(
      (a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, "en", { numeric: true }),
    );
    for (const [index, file] of files.entries()) {
      await progress(`Opening ${file.name} (${index + 1} of ${files.length})`, index / files.length);
      if (!this.#buffers.has(file)) await this.#readFile(file).catch((error) => this.#passOver(file.name, error));
    }
  }

  #passOver(name: string, error: unknown): void {
    this.problems.push(`${name}: ${messageOf(error)}`);
  }

  async #readFile(file: File): Promise<void> {
    const kind = kindOf(new Uint8Array(await file.slice(0, 7).arrayBuffer()));
    requireFits(file.size, mostBytesOf(kind));
    if (!kind && isLevelName(file.name)) return this.#readLevel(file);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (kind === "recording") {
      if (this.recording) throw new Error(`only one recording can be open, and that is ${this.recording.name}`);
      this.recording = { name: file.name, bytes };
    } else if (kind) {
      this.shot = this.captures.add(bytes, file.name, whenSaved(file));
    } else {
      await this.#readText(file, bytes);
    }
  }

  async #readLevel(file: File): Promise<void> {
    if (this.level) throw new Error(`only one level can be open, and that is ${this.level.name}`);
    await progress(`Reading ${file.name}`);
    const beside = (uri: string): File | undefined => {
      const [path, leaf] = [file.name.replace(/[^/]*$/, "") + uri.replace(/^\.\//, ""), uri.split("/").pop()];
      // Files that were picked one by one have no folders.
      const found =
        this.files.find(({ name }) => name === path) ?? this.files.find(({ name }) => name.split("/").pop() === leaf);
      if (found) this.#buffers.add(found);
      return found;
    };
    const isObj = /\.obj$/i.test(file.name);
    const def = isObj ? parseObj(await file.text()) : await (await import("./gltf-files.js")).readGltf(file, beside);
    await progress(`Building ${file.name}`);
    this.hitreg.createLevel(def).dispose();
    this.level = { name: file.name, def };
  }

  /** Its mistakes are named as the file spells them. */
  #readConfig(file: File, bytes: Uint8Array): void {
    try {
      this.config = this.hitreg.parseConfig(bytes);
    } catch (error) {
      this.problems.push(`${file.name}: it is no record, and no file of settings. ${(error as Error).message}`);
    }
  }

  async #readText(file: File, bytes: Uint8Array): Promise<void> {
    const [text, logged] = [decode(bytes), capturesIn(bytes)];
    const namesPlayers = this.captures.accounts.readLog(text);
    for (const [index, { text, line, when }] of logged.entries()) {
      const name = logged.length > 1 ? `${file.name}, line ${line}` : file.name;
      await progress(`Opening ${name}`, index / logged.length);
      try {
        this.shot = this.captures.add(text, name, when ?? whenSaved(file));
      } catch (error) {
        this.#passOver(name, error);
      }
    }
    if (logged.length > 0 || namesPlayers) return;
    if (text.includes('"suspicion"')) {
      for (const { which, record } of parseRecords(this.hitreg, text))
        this.captures.addRecord(file.name, which, record);
      this.hasRecords = true;
    } else if (/\.jsonc?$/i.test(file.name)) {
      this.#readConfig(file, bytes);
    } else {
      throw new Error(file.size === 0 ? "it is empty" : "it holds no capture, recording, record or level");
    }
  }
}

function whenSaved({ name, lastModified }: File): string | undefined {
  return timeIn(name) ?? (lastModified > 0 ? dateOf(lastModified) : undefined);
}
