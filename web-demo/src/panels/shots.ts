// The list of shots, and its filters.

import type { Id } from "hitreg";
import { buttonRow, byId, element, isInUse, setText } from "../dom.js";
import { isDisputed, type MatchLog, type Shot, targetOf } from "../match-log.js";
import { inWords, nameOf, seconds } from "../wording.js";
import { PlayerFilter } from "./player-filter.js";

const PAGE = 100;
const FILTERS: Record<string, (shot: Shot) => boolean> = {
  All: () => true,
  "Seen, not confirmed": isDisputed,
  Hits: ({ struck }) => struck.length > 0,
  Kills: ({ killed }) => killed !== undefined,
  "Behind cover": ({ behindCover }) => behindCover === true,
  Misses: ({ struck, verdict, isInFlight }) => struck.length === 0 && !isInFlight && verdict.status === "accepted",
  Rejected: ({ verdict }) => verdict.status === "rejected",
  Flagged: ({ signals }) => signals.length > 0,
};

function outcomeOf(shot: Shot): [string, string] {
  const [{ verdict, struck, killed }, target] = [shot, targetOf(shot)];
  const at = target === undefined ? "" : ` at ${nameOf(target)}`;
  if (verdict.reason) return ["rejected", `✕ ${inWords(verdict.reason)}${at}`];
  if (verdict.status === "deferred") return ["quiet", "… waiting"];
  if (killed !== undefined) return ["hit", `● killed ${nameOf(killed)}`];
  if (struck.length > 0) return ["hit", `● hit ${struck.map(nameOf).join(", ")}`];
  if (shot.isInFlight) return ["quiet", "… in flight"];
  return isDisputed(shot) ? ["disputed", `▲ unconfirmed on ${nameOf(shot.claimed as Id)}`] : ["quiet", `○ miss${at}`];
}

export class ShotList {
  readonly #list = byId("shots");
  readonly #outcome = byId<HTMLSelectElement>("outcome");
  readonly #shooter = new PlayerFilter(byId("shooter"), "By anyone");
  readonly #target = new PlayerFilter(byId("target"), "At anyone");
  readonly #search = byId<HTMLInputElement>("search");
  readonly #rows = new WeakMap<Shot, HTMLElement>();
  readonly #choose: (shot: Shot) => void;
  #log: MatchLog | undefined;
  #startMs = 0;
  #chosen: Shot | undefined;
  #length = PAGE;

  constructor(choose: (shot: Shot) => void) {
    this.#choose = choose;
    this.#outcome.append(...Object.keys(FILTERS).map((name) => element("option", {}, name)));
    for (const filter of [this.#outcome, this.#shooter.select, this.#target.select, this.#search])
      filter.oninput = () => this.#filter();
    // The list is one stop for Tab, and the arrows go along it.
    this.#list.onkeydown = (event) => {
      const row = (event.target as HTMLElement).parentElement;
      const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
      if (!next) return;
      event.preventDefault();
      next.querySelector("button")?.focus();
      next.querySelector("button")?.click();
    };
  }

  /** The one that the list is filtered to. */
  get shooter(): Id | undefined {
    return this.#shooter.chosen;
  }

  show(log: MatchLog, startMs: number): void {
    [this.#log, this.#startMs, this.#chosen, this.#search.value] = [log, startMs, undefined, ""];
    for (const filter of [this.#shooter, this.#target]) filter.reset();
    this.#outcome.selectedIndex = 0;
    this.#filter();
  }

  showFlagged(player: Id): void {
    this.#outcome.value = "Flagged";
    this.#shooter.chosen = player;
    this.#filter();
    this.#list.querySelector("button")?.focus();
  }

  mark(chosen: Shot | undefined): void {
    this.#chosen = chosen;
    for (const row of this.#list.querySelectorAll("button")) row.ariaCurrent = null;
    if (chosen) this.#row(chosen);
    this.#placeTabStop();
  }

  /** Rows hold still under the pointer and the keyboard, unless `isForced`. */
  refresh(isForced = false): void {
    this.#shooter.offer(this.#log?.shooters ?? []);
    this.#target.offer(new Set(this.#log?.shots.map(targetOf)));
    if (!isForced && isInUse(this.#list)) return;
    const shots = (this.#log?.shots ?? []).filter((shot) => this.#passes(shot));
    const rows = shots
      .slice(-this.#length)
      .reverse()
      .map((shot) => this.#row(shot));
    if (shots.length > rows.length)
      rows.push(buttonRow({ onclick: () => this.#lengthen() }, element("span"), element("span", {}, "Show earlier…")));
    if (rows.length === 0) rows.push(element("li", { className: "quiet" }, "No such shots yet."));
    if (rows[0] === this.#list.firstChild && rows.length === this.#list.children.length) return;
    this.#list.replaceChildren(...rows);
    this.#placeTabStop();
  }

  #passes(shot: Shot): boolean {
    const [shooter, target, words] = [
      this.#shooter.chosen,
      this.#target.chosen,
      this.#search.value.trim().toLowerCase(),
    ];
    if (!FILTERS[this.#outcome.value]?.(shot) || (shooter ?? shot.shooter) !== shot.shooter) return false;
    if (target !== undefined && target !== targetOf(shot) && !shot.struck.includes(target)) return false;
    return words === "" || [...this.#texts(shot), shot.file].join(" ").toLowerCase().includes(words);
  }

  /** When, who, what came of it, and why it is marked. A loose capture has its sentence too. */
  #texts(shot: Shot): string[] {
    const marks = [
      ...new Set(shot.signals.map(inWords)),
      shot.behindCover && "behind cover",
      shot.differs && "differs",
    ];
    const when = shot.when ?? seconds(shot.timeMs - this.#startMs);
    return [
      when,
      String(shot.shooter ?? "nobody"),
      outcomeOf(shot)[1],
      marks.filter(Boolean).join(", "),
      shot.summary ?? "",
    ];
  }

  #filter(): void {
    this.#length = PAGE;
    this.refresh(true);
  }

  #lengthen(): void {
    const at = this.#length;
    this.#length *= 3;
    this.refresh(true);
    this.#list.children[at]?.querySelector("button")?.focus();
  }

  #placeTabStop(): void {
    const buttons = [...this.#list.querySelectorAll("button")];
    const stop = buttons.find(({ ariaCurrent }) => ariaCurrent) ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  #row(shot: Shot): HTMLElement {
    const cells = (): HTMLElement[] => [
      ...["quiet", "", "", "flag"].map((className) => element("span", { className })),
      element("small", { className: "quiet" }),
    ];
    const row =
      this.#rows.get(shot) ?? buttonRow({ title: shot.file ?? "", onclick: () => this.#choose(shot) }, ...cells());
    this.#rows.set(shot, row);
    const [button, [kind]] = [row.firstElementChild as HTMLElement, outcomeOf(shot)];
    for (const [at, text] of this.#texts(shot).entries()) setText(button.children[at] as HTMLElement, text);
    (button.children[2] as HTMLElement).className = kind;
    button.ariaCurrent = shot === this.#chosen ? "true" : null;
    return row;
  }
}
