// The latest movement faults. Each leads to its moment.

import { buttonRow, byId, element, setRows } from "../dom.js";
import type { Fault, MatchLog } from "../match-log.js";
import { nameOf, seconds } from "../wording.js";

const MOST = 12;
const DEEDS: Record<Fault["fault"], string> = {
  tooFast: "moved faster than they can",
  throughGeometry: "went through a wall",
};

export function showFaults(
  { faults }: MatchLog,
  zeroMs: number,
  choose: (fault: Fault) => void,
  isNewSource: boolean,
): void {
  const rows = faults
    .slice(-MOST)
    .reverse()
    .map((fault) => {
      const words = `${seconds(fault.timeMs - zeroMs)}: ${nameOf(fault.player)} ${DEEDS[fault.fault]}`;
      return buttonRow({ title: "Show where they last were for certain", onclick: () => choose(fault) }, words);
    });
  if (faults.length > MOST) rows.push(element("li", { className: "quiet" }, `And ${faults.length - MOST} before.`));
  setRows(byId("faults"), rows, isNewSource);
}
