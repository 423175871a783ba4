// Agreement and suspicion over the last minute.

import type { Config, Id } from "hitreg";
import { byId, setText, svg } from "../dom.js";
import { isDisputed, type MatchLog, type Scores, type Shot } from "../match-log.js";
import { percent } from "../wording.js";

const [WIDTH, HEIGHT, MARGIN] = [220, 56, 5];
const [SPAN_MS, POINTS] = [60_000, 60];
/** Agreement is a share of the claimed hits in this long. */
const WINDOW_MS = 10_000;
const COLOURS = ["#e79cc6", "#e69f00", "#56b4e9", "#2fc49a", "#f0e442"];

/** Values are from 0 to 1, and NaN where there is none. The dashed rule is at `level`. */
function plot(id: string, lines: { values: number[]; colour: string }[], level: number, label: string): void {
  const y = (value: number): string => (HEIGHT - MARGIN - value * (HEIGHT - 2 * MARGIN)).toFixed(1);
  const paths = lines.map(({ values, colour }) => {
    const points = values.flatMap((value, at) =>
      Number.isNaN(value) ? [] : [`${((WIDTH * at) / POINTS).toFixed(1)},${y(value)}`],
    );
    return svg("polyline", { points: points.join(" "), fill: "none", stroke: colour, "stroke-width": 1.5 });
  });
  const rule = svg("path", { d: `M0 ${y(level)}H${WIDTH}`, stroke: "#566173", "stroke-dasharray": "3 3" });
  const text = svg("text", { x: 4, y: Number(y(level)) + (level > 0.6 ? 11 : -4) }, label);
  byId(id).replaceChildren(
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${id}, over the last minute` },
      rule,
      text,
      ...paths,
    ),
  );
}

function suspicionAt(scores: Scores, timeMs: number, halfLifeMs: number): number {
  const last = scores.findLast((score) => score.timeMs <= timeMs);
  return last ? last.suspicion * 0.5 ** ((timeMs - last.timeMs) / halfLifeMs) : 0;
}

/** `player` gets a line of their own. */
export function showPlots(
  log: MatchLog,
  config: Omit<Config, "seed">,
  [startMs, nowMs]: [number, number],
  player: Id | undefined,
): void {
  const firstMs = Math.max(startMs, nowMs - SPAN_MS);
  const timesMs = Array.from({ length: POINTS + 1 }, (_, at) => firstMs + ((nowMs - firstMs) * at) / POINTS);
  // A shot from the dead says nothing of the rewind.
  const claims = log.shots.filter(
    ({ claimed, timeMs, verdict }) =>
      claimed !== undefined && timeMs > firstMs - WINDOW_MS && verdict.reason !== "shooterDead",
  );
  const shares = (of: Shot[]): number[] =>
    timesMs.map((timeMs) => {
      const recent = of.filter((shot) => shot.timeMs <= timeMs && shot.timeMs > timeMs - WINDOW_MS);
      return 1 - recent.filter(isDisputed).length / recent.length;
    });
  const [all, own] = [shares(claims), shares(claims.filter(({ shooter }) => shooter === player))];
  plot(
    "agreement",
    [
      { values: all, colour: "#7d899b" },
      { values: own, colour: "#56b4e9" },
    ],
    0.5,
    "50%",
  );
  const latest = (values: number[]): string => (Number.isNaN(values.at(-1)) ? "–" : percent(values.at(-1) as number));
  setText(byId("agreement-own"), player === undefined ? "" : `${latest(own)} ${player}`);
  setText(byId("agreement-all"), `${latest(all)} everyone`);

  const scores = [...log.scores.values()].map((suspect) =>
    timesMs.map((timeMs) => suspicionAt(suspect, timeMs, config.suspicionHalfLifeMs)),
  );
  const top = scores.reduce((most, values) => Math.max(most, ...values), 2 * config.reviewScore);
  const lines = scores.map((values, at) => ({
    values: values.map((value) => value / top),
    colour: COLOURS[at % COLOURS.length] as string,
  }));
  plot("suspicion", lines, config.reviewScore / top, "review");
  setText(
    byId("suspicion-now"),
    `highest ${Math.max(0, ...scores.map((values) => values.at(-1) as number)).toFixed(0)}`,
  );
}
