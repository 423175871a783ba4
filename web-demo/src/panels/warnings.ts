// The mistakes in a game's set-up that its world has warned of.

import { byId, element, setRows } from "../dom.js";
import type { MatchLog } from "../match-log.js";

export function showWarnings({ warnings }: MatchLog): void {
  const rows = Array.from(warnings.values(), (message) => element("li", {}, message));
  setRows(byId("warnings"), rows);
}
