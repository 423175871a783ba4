// What the whole of a recorded match would have been under other settings.

import type { ChangedHit, Config } from "hitreg";
import { buttonRow, byId, element, progress } from "../dom.js";
import { controls, MATCH_FIELDS } from "../fields.js";
import type { Shot } from "../match-log.js";
import type { Recording } from "../sources/recording.js";
import { describeComparison, inWords, nameOf, reporting, seconds } from "../wording.js";

const MOST_LISTED = 50;

/** `given` are settings from a config file. `choose` is given a shot, and its capture under the changed ones. */
export async function showWhatIf(
  recording: Recording,
  given: Partial<Config> | undefined,
  choose: (shot: Shot, other: Uint8Array<ArrayBuffer>) => void,
): Promise<void> {
  const [totals, changed] = [element("div", { id: "comparison", role: "status" }), element("ul")];
  let config = given ?? {};
  const row = (how: string) => (hit: ChangedHit) => {
    const shot = recording.log.numbered(hit.shot);
    const why = hit.reason ? ` (${how === "Won" ? "was" : "now"} rejected: ${inWords(hit.reason)})` : "";
    const words = `${how} at ${seconds(hit.timeMs - recording.startMs)}: ${nameOf(hit.shooter)} on ${nameOf(hit.target)}${why}`;
    return buttonRow(
      { disabled: !shot, onclick: reporting(() => shot && choose(shot, recording.captureUnder(config, shot))) },
      words,
    );
  };
  const compare = async (next: Partial<Config>): Promise<void> => {
    try {
      await progress("Playing the match again");
      const comparison = recording.compare(next);
      const { won, lost } = comparison;
      config = next;
      totals.replaceChildren(...describeComparison(comparison).map((line) => element("p", {}, line)));
      changed.replaceChildren(
        ...won.slice(0, MOST_LISTED).map(row("Won")),
        ...lost.slice(0, MOST_LISTED).map(row("Lost")),
      );
      totals.scrollIntoView({ block: "center" });
    } finally {
      await progress("");
    }
  };
  const form = controls(MATCH_FIELDS, { ...recording.config, ...config }, (key, value) =>
    reporting(() => compare({ ...config, [key]: value }))(),
  );
  byId("what-if").replaceChildren(element("h2", {}, "The whole match, with other settings"), form, totals, changed);
  if (given) await compare(given);
}
