// Players' records as games store them.

import { messageOf } from "../error.js";
import type { Finding, PlayerRecord } from "../generated/types.js";
import type { Hitreg } from "../types/api.js";
import { isObject, parseJson } from "./json.js";

export interface ParsedRecord {
  /** Where its file holds several: whose it is, or its place in the list. */
  which?: string;
  record: PlayerRecord;
}

/** Tests that are each within their range can add up to a signal. */
export function isAgainst({ test, count, figure, honestHigh, evidence }: Finding): boolean {
  return test ? figure > honestHigh || (count > 0 && evidence > 0) : count > 0;
}

export function looksLikeRecord(text: string): boolean {
  return /^\s*[{[/]|"suspicion"/.test(text);
}

/** A record as `exportRecord` gave it, or under the key `record` as the arena stores it, or a list of either. */
export function parseRecords(hitreg: Hitreg, text: string): ParsedRecord[] {
  const checked = (stored: unknown): PlayerRecord => {
    const record = isObject(stored) && "record" in stored ? stored.record : stored;
    if (!isObject(record) || !("version" in record)) throw new Error("it is not a player's record");
    hitreg.findings(record as unknown as PlayerRecord);
    return record as unknown as PlayerRecord;
  };
  const whole = parseJson(text);
  if (!Array.isArray(whole)) return [{ record: checked(whole) }];
  if (whole.length === 0) throw new Error("it is an empty list");
  return whole.map((stored, index) => {
    const which = `record ${index + 1}`;
    try {
      return { which, record: checked(stored) };
    } catch (cause) {
      throw new Error(`${which}: ${messageOf(cause)}`, { cause });
    }
  });
}
