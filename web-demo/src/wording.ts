// Numbers, names and the library's messages, in the page's words.

import type { Id } from "hitreg";
import { notify } from "./dom.js";
import { MATCH_FIELDS } from "./fields.js";

export { ATTACK_KINDS, describeComparison, percent, REJUDGED, seconds } from "../../pkg/js/files/wording.js";

const SETTING = /`?\b(?:config\.)?([a-z]+(?:[A-Z][a-z]+)*(?:Ms|Studs|Degrees|Hz|Ticks))\b`?/g;

export function amount(value: number | undefined, unit = ""): string {
  return value === undefined
    ? ""
    : `${Number(value.toFixed(unit === "ms" ? 0 : 2))}${unit === "degrees" ? "°" : ` ${unit}`}`.trim();
}

/** A bare number would run into the words around it. */
export function nameOf(id: Id): string {
  return typeof id === "number" ? `player ${id}` : id;
}

/** A code such as "originTooFar", as words. */
export function inWords(code: string): string {
  return code.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** The library's messages name its arguments and settings. A reader of the page knows neither. */
export function withoutCodeNames(text: string): string {
  const words = (name: string): string =>
    MATCH_FIELDS[name]?.label.toLowerCase() ?? inWords(name.replace(/[A-Z][a-z]+$/, ""));
  return text.replace(SETTING, (_, name: string) => `the ${words(name)}`);
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return withoutCodeNames(
    message
      .replace(/^(capture|recording|level|config)(?:: (?=is |has |must ))/, "the $1 ")
      .replace(/^(?:options\.)?(capture|recording|level)\b[\w.[\]]*: /, "in the $1, ")
      .replace(/^(source|text|options\.\w+): /, "")
      .replace(/^(config\.\w+): /, "$1 "),
  );
}

/** Shows what goes wrong in an action, even after it has awaited. */
export function reporting(action: () => unknown): () => Promise<void> {
  return async () => {
    try {
      await action();
    } catch (error) {
      notify(messageOf(error).replace(/^the /, "The "));
    }
  };
}
