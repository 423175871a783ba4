// One shot's explanation, and the form that judges it again.

import type { Config, Explanation, Hitreg, Replay } from "hitreg";
import { byId, download, element } from "../dom.js";
import { CONFIG_FIELDS, controls } from "../fields.js";
import { ATTACK_KINDS, amount, nameOf, reporting, withoutCodeNames } from "../wording.js";

const MARKS = { passed: "✓", failed: "✕", notReached: "–" };
const SOURCES = {
  viewTime: "The client saw the world",
  clientTime: "By its fire time, the client saw the world",
  predicted: "The server took the client to have seen the world",
  seen: "By where it had drawn someone, the client saw the world",
  learnedDelay: "By the delay of its earlier shots, the client saw the world",
};

export function showNoExplanation(): void {
  const hint =
    "Choose a shot to see why it hit, missed or was rejected. Or drop captures, a log, a folder, a recording or a level on the page.";
  byId("explanation").replaceChildren(element("p", { className: "quiet" }, hint));
}

interface Actions {
  /** It is given the replay, and each under changed settings. */
  draw(replay: Replay): void;
  watch(): void;
}

/** `inMatch` is for a capture that was made under other settings than the match had. */
export function showExplanation(
  hitreg: Hitreg,
  capture: Uint8Array<ArrayBuffer>,
  { draw, watch }: Actions,
  inMatch?: Replay,
): void {
  const original = hitreg.replay(capture);
  const [summary, change] = [element("p", { id: "summary", role: "status" }), element("p", { className: "moved" })];
  const [prose, tables] = [element("div", { className: "details" }), element("div", { className: "details" })];
  let config: Partial<Config> = {};
  const showInconclusive = ({ explanation }: Replay): void => {
    summary.textContent = explanation.summary;
    change.hidden = true;
    for (const details of [prose, tables]) details.replaceChildren();
    draw(original);
  };
  const show = (replay: Replay): void => {
    summary.textContent = replay.explanation.summary;
    change.textContent = differenceOf(replay, original, inMatch);
    change.hidden = change.textContent === "";
    prose.replaceChildren(...findings(replay));
    tables.replaceChildren(
      ...(replay.verdict.reason ? [checks, timing] : [timing, checks]).flatMap((make) => make(replay.explanation)),
    );
    draw(replay);
  };
  const replayWith = (next: Partial<Config>): void => {
    const replay = hitreg.replay(capture, { config: next });
    (replay.conclusive ? show : showInconclusive)(replay);
    config = next;
  };
  const { shooter, weapon, kind } = original.explanation;
  const byline = [
    `Shot ${original.verdict.shot}`,
    kind && ATTACK_KINDS[kind],
    shooter === undefined ? undefined : nameOf(shooter),
    weapon,
  ]
    .filter(Boolean)
    .join(" · ");
  const save = element(
    "button",
    { onclick: () => download(`shot-${original.verdict.shot}.hitreg`, capture) },
    "Save capture",
  );
  const eyes = element(
    "button",
    {
      id: "watch",
      title: "From the eyes of the shooter and the victim",
      onclick: watch,
      hidden: !original.scene.shooter,
    },
    "Watch it",
  );
  byId("explanation").replaceChildren(
    summary,
    change,
    element("div", { className: "byline" }, element("span", { className: "quiet" }, byline), eyes, save),
    prose,
    element(
      "fieldset",
      { id: "rejudge" },
      element("legend", {}, "Judge it again with"),
      controls(CONFIG_FIELDS, original.config, (key, value) =>
        reporting(() => replayWith({ ...config, [key]: value }))(),
      ),
    ),
    tables,
  );
  show(original);
}

function differenceOf(replay: Replay, original: Replay, inMatch: Replay | undefined): string {
  if (inMatch) return `In the match: ${inMatch.explanation.summary}`;
  if (replay === original)
    return replay.matches ? "" : "The match gave this shot another verdict, under another release.";
  return replay.matches ? "These settings give the same verdict." : `In the match: ${original.explanation.summary}`;
}

function table(headings: string[], rows: { className: string; cells: string[] }[]): HTMLElement {
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map(({ className, cells }) =>
    element("tr", { className }, ...cells.map((text) => element("td", {}, text))),
  );
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}

/** The host's own attacks have none. */
function checks(explanation: Explanation): HTMLElement[] {
  const failedFirst = explanation.checks.toSorted(
    (a, b) => Number(b.result === "failed") - Number(a.result === "failed"),
  );
  const rows = failedFirst.map(({ rule, result, measured, limit, unit }) => ({
    className: result === "passed" ? "" : result,
    cells: [`${MARKS[result]} ${withoutCodeNames(rule)}`, amount(measured, unit), amount(limit, unit)],
  }));
  return rows.length > 0 ? [table(["Check", "Measured", "Limit"], rows)] : [];
}

function timing({ time }: Explanation): HTMLElement[] {
  const moversFirst = time.steps.toSorted((a, b) => Math.abs(b.movedMs) - Math.abs(a.movedMs));
  const rows = moversFirst.map(({ rule, measured, limit, movedMs }) => ({
    className: Math.abs(movedMs) >= 0.5 ? "moved" : "",
    cells: [
      withoutCodeNames(rule),
      amount(measured, "ms"),
      amount(limit, "ms"),
      Math.abs(movedMs) >= 0.5 ? amount(movedMs, "ms") : "",
    ],
  }));
  return rows.length > 0 ? [table(["Time rule", "Measured", "Limit", "Moved"], rows)] : [];
}

function findings({ explanation: { time, miss, signalSentences, unit } }: Replay): HTMLElement[] {
  const ago = (timeMs: number): string => amount(time.receivedMs - timeMs, "ms");
  const lines = signalSentences.map((sentence) => element("p", { className: "flag" }, `Flagged. ${sentence}`));
  if (time.steps.length > 0) {
    const ping = time.roundTripMs === undefined ? "" : ` Their ping was ${amount(time.roundTripMs, "ms")}.`;
    lines.push(
      element(
        "p",
        {},
        `${SOURCES[time.inferredFrom ?? time.source]} ${ago(time.requestedMs)} before the shot arrived, and the server looked back ${ago(time.viewMs)}.${ping}`,
      ),
    );
  }
  if (miss?.nearest && !miss.ignored) {
    const { hitbox, gap, distance } = miss.nearest;
    const where = gap > 0 ? `${amount(gap, unit)} off the ray` : "on the ray's line";
    const then =
      miss.wouldHitAtMs === undefined
        ? "No time in the history hits."
        : `Looking back ${ago(miss.wouldHitAtMs)} hits the ${miss.wouldHitZone}.`;
    lines.push(
      element(
        "p",
        {},
        `Nearest was the ${hitbox} of ${nameOf(miss.target)}, ${where} and ${amount(distance, unit)} away. ${then}`,
      ),
    );
  }
  return lines;
}
