// All that is held against one player, for whoever must decide on a ban.

import type { Finding, Id } from "hitreg";
import { isAgainst } from "../../../pkg/js/files/records.js";
import { buttonRow, byId, element } from "../dom.js";
import { type Shot, targetOf } from "../match-log.js";
import type { PlayerReport, Source } from "../sources/source.js";
import { amount, inWords, nameOf, percent, reporting, seconds } from "../wording.js";
import { standingOf } from "./review.js";

const MOST_SHOTS = 8;
const MEANINGS: Record<string, string> = {
  clear: "Nothing here calls for action.",
  watched: "Some honest players reach this too. It is no ground for action.",
  review: "Someone should look at the shots below.",
  quarantine: "The evidence is strong enough to keep them from ranked play until it is reviewed.",
  banProposed: "The evidence is strong enough for a ban, which a person should confirm from the shots below.",
};

interface Actions {
  showFlagged(player: Id): void;
  play(shot: Shot): void;
}

/** The honest range as a band, and the player's figure as a mark. */
function figureRow(finding: Finding): HTMLElement {
  const { sentence, figure, honestLow, honestHigh } = finding;
  const [band, mark] = [element("span"), element("span", { className: "mark" })];
  Object.assign(band.style, { left: percent(honestLow), width: percent(honestHigh - honestLow) });
  mark.style.left = percent(figure);
  const own = element("span", { className: isAgainst(finding) ? "flag" : "" }, `Theirs ${percent(figure)}`);
  return element(
    "li",
    {},
    sentence,
    element("span", { className: "range", ariaHidden: "true" }, band, mark),
    element("small", { className: "quiet" }, own, ` · honest ${percent(honestLow)} to ${percent(honestHigh)}`),
  );
}

const excessOf = ({ verdict: { measured = 0, limit = 0 } }: Shot): number => Math.abs(measured - limit);

/** The heaviest of each finding in turn. Loose captures have numbers from many matches, so all their flagged ones count. */
function weightiest(
  { id, findings }: PlayerReport,
  { log, fetchShot }: Source,
): { number: number; signal: string; shot?: Shot }[] {
  const each = findings.filter(isAgainst).map(({ signal, shots }) => {
    const flagged = log.shots.filter((shot) => shot.shooter === id && shot.signals.includes(signal));
    flagged.reverse().sort((a, b) => excessOf(b) - excessOf(a));
    const named = shots
      .map((number) => ({ number, signal, shot: log.numbered(number) }))
      .filter(({ shot }) => shot || fetchShot);
    return named.length > 0 ? named : flagged.map((shot) => ({ number: shot.verdict.shot, signal, shot }));
  });
  const inTurn = Array.from({ length: MOST_SHOTS }, (_, rank) => each.flatMap((shots) => shots[rank] ?? [])).flat();
  return [...new Map(inTurn.toReversed().map((one) => [one.shot ?? one.number, one])).values()]
    .sort((a, b) => inTurn.indexOf(a) - inTurn.indexOf(b))
    .slice(0, MOST_SHOTS);
}

function shotRows(report: PlayerReport, source: Source, actions: Actions): HTMLElement[] {
  return weightiest(report, source).map(({ number, signal, shot }) => {
    const target = shot && targetOf(shot);
    const when = shot && (shot.when ?? seconds(shot.timeMs - source.startMs));
    const words = [`▶ Shot ${number}`, when, target !== undefined && `at ${nameOf(target)}`, inWords(signal)];
    const onclick = reporting(async () => {
      const needsFetching = source.fetchShot && !shot?.capture;
      actions.play((needsFetching ? await source.fetchShot?.(number) : shot) as Shot);
    });
    return buttonRow({ title: "Play it from their eyes", onclick }, words.filter(Boolean).join(" · "));
  });
}

export function showPlayerPage(source: Source, id: Id, actions: Actions): void {
  const [page, report] = [byId<HTMLDialogElement>("player-page"), source.reports().find((one) => one.id === id)];
  if (!report) return;
  const { record, findings } = report;
  const section = (title: string, rows: HTMLElement[], none: string): HTMLElement =>
    element(
      "section",
      {},
      element("h3", {}, title),
      rows.length > 0 ? element("ul", {}, ...rows) : element("p", { className: "quiet" }, none),
    );
  const standing = record
    ? `Suspicion ${amount(Math.round(record.suspicion))}. ${MEANINGS[record.standing]} The aim tests have weighed ${record.shots} of their accepted shots, with ${record.hits} hits.`
    : "Only their captures are here. Open their record too, for their standing and their figures.";
  const raised = findings.filter((finding) => finding.count > 0 && isAgainst(finding));
  const signals = new Set(
    raised.map(({ test, signal, count, sentence }) =>
      test
        ? `Their figures below have raised "${inWords(signal)}" ${count === 1 ? "once" : `${count} times`}.`
        : sentence,
    ),
  );
  const showFlagged = (): void => {
    page.close();
    actions.showFlagged(id);
  };
  page.replaceChildren(
    element(
      "form",
      { method: "dialog", className: "byline" },
      element("h1", {}, String(id), " · ", standingOf(report)),
      element("button", {}, "Close"),
    ),
    element("p", {}, standing),
    section(
      "Signals",
      [...signals].map((sentence) => element("li", {}, sentence)),
      "They have raised none.",
    ),
    section(
      "Their figures, beside the honest range",
      findings.filter(({ test }) => test).map(figureRow),
      "There are none yet.",
    ),
    section("The shots that weigh most", shotRows(report, source, actions), "None is at hand."),
    element("button", { onclick: showFlagged }, "List all their flagged shots"),
  );
  page.showModal();
}
