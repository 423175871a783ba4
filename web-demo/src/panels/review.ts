// Every player and their standing, the most suspect first. Each leads to their page.

import type { Id } from "hitreg";
import { StandingNames } from "../../../pkg/js/generated/abi.js";
import { byId, element, setRows } from "../dom.js";
import type { PlayerReport } from "../sources/source.js";
import { inWords } from "../wording.js";

const STANDINGS = Object.values(StandingNames);

export function standingOf({ record }: PlayerReport): HTMLElement {
  const isClear = !record || record.standing === "clear";
  return element("span", { className: isClear ? "quiet" : "flag" }, record ? inWords(record.standing) : "no record");
}

export function showReview(reports: PlayerReport[], open: (player: Id) => void, isNewSource: boolean): void {
  const weight = ({ record, findings }: PlayerReport): number =>
    2 * STANDINGS.indexOf(record?.standing ?? "clear") + Number(findings.some(({ count }) => count > 0));
  const rows = reports
    .toSorted((a, b) => weight(b) - weight(a))
    .map((report) => {
      const raised = report.findings.filter(({ count }) => count > 0);
      const counts = new Set(raised.map(({ signal, count }) => `${count} × ${inWords(signal)}`));
      const parts = [element("strong", {}, String(report.id)), " · ", standingOf(report)];
      const button = element("button", { title: "Open their page", onclick: () => open(report.id) }, ...parts);
      button.append(element("small", { className: "quiet" }, [...counts].join(", ")));
      return element("li", {}, button);
    });
  setRows(byId("review"), rows.length > 0 ? rows : [element("li", { className: "quiet" }, "Nobody yet.")], isNewSource);
}
