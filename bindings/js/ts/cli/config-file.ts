// Changes some settings of a config file, and leaves its other keys and its comments as they are.

import { applyEdits, modify } from "jsonc-parser";
import { decode, isObject, parseJson } from "../files/json.js";
import type { Config } from "../generated/types.js";
import { configOf } from "../net/game.js";
import type { Hitreg } from "../types/api.js";
import { openConfig } from "./files.js";

/** The arena's file has settings for each of these. */
const ARENA_MODES = ["ranked", "casual"];

export class ConfigFile {
  /** Of the arena's file, the one whose settings these are: ranked, if it has that. */
  readonly mode: string | undefined;
  readonly settings: Partial<Config>;
  /** The path of keys to each group of settings. */
  readonly #sections: string[][];
  readonly #text: string;

  static open(hitreg: Hitreg, path: string): ConfigFile {
    return openConfig(path, (bytes) => new ConfigFile(hitreg, decode(bytes)));
  }

  constructor(hitreg: Hitreg, text = "{}\n") {
    const whole = parseJson(text);
    if (!isObject(whole)) throw new Error("it must hold an object of settings");
    const isWrapped = "hitValidation" in whole;
    this.mode = isWrapped ? undefined : ARENA_MODES.find((mode) => isObject(whole[mode]));
    this.#sections = this.mode ? ARENA_MODES.map((mode) => [mode]) : [isWrapped ? ["hitValidation"] : []];
    const defaults = this.mode ? configOf(hitreg, { rigs: {}, weapons: {} }) : undefined;
    const stray = defaults && Object.keys(whole).find((key) => key in defaults);
    if (stray) throw new Error(`${stray} stands beside "${this.mode}"; put it inside`);
    this.settings = hitreg.parseConfig(this.mode ? JSON.stringify(whole[this.mode]) : text);
    this.#text = text.replaceAll("\u00a0", " ");
  }

  /** A setting that is undefined is taken out. */
  textWith(changes: Partial<Config>): string {
    const indent = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
    let text = this.#text;
    for (const section of this.#sections) {
      // New keys go first, where they part no line from the comment at its end.
      for (const [key, value] of Object.entries(changes).reverse()) {
        if (value === undefined && !text.includes(`"${key}"`)) continue;
        const options = { formattingOptions, getInsertionIndex: () => 0 };
        text = applyEdits(text, modify(text, [...section, key], value, options));
      }
    }
    return text;
  }
}
