import type { Marker } from "../../types/client.js";
import { after, type Dictionary } from "../packets/reliable.js";
import type { Snapshot } from "../packets/snapshot.js";

interface Answer {
  sequence: number;
  /** Null in the answer that closes a shot. */
  hit: Pick<Marker, "target" | "zone" | "outcome"> | null;
}

/** Reads the server's answers to shots, each once and in order, from snapshots that repeat them. */
export class AnswerReceiver {
  /** How many have been dealt with. */
  count = 0;
  readonly #dictionary: Dictionary;

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  take({ answers }: Snapshot): Answer[] {
    const [fresh, dictionary]: [Answer[], Dictionary] = [[], this.#dictionary];
    this.count = Math.max(this.count, answers.skipped);
    for (const { sequence, ...words } of after(this.count, answers)) {
      // It comes again, by when its words may have.
      if (Math.max(words.target, words.zone, words.outcome) > dictionary.count) break;
      this.count++;
      const target = dictionary.word(words.target);
      const zone = dictionary.name(words.zone) ?? "body";
      const outcome = (dictionary.name(words.outcome) ?? "damage") as Marker["outcome"];
      fresh.push({ sequence, hit: target === null ? null : { target, zone, outcome } });
    }
    return fresh;
  }
}
