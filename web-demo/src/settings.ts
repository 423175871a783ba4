// The simulated match's settings, which live in the address.

import type { Config, Weapon, WorldOptions } from "hitreg";
import { CHEATS, type CheatName } from "hitreg/simulator";
import { CHEAT_DESCRIPTIONS } from "./cheats.js";
import { byId, element } from "./dom.js";
import { controls, type Field, MATCH_FIELDS, parse, show, type Value } from "./fields.js";
import { inWords } from "./wording.js";

export const WEAPONS: Record<string, Weapon> = {
  rifle: { damage: 20, range: 150, cooldownMs: 200 },
  shotgun: { damage: 8, range: 60, cooldownMs: 700, spread: { pattern: "cone", count: 8, degrees: 7 } },
  fan: { damage: 12, range: 80, cooldownMs: 450, spread: { pattern: "horizontal", count: 5, degrees: 8 } },
  rocket: {
    damage: 60,
    range: 150,
    cooldownMs: 900,
    projectile: { speed: 35, gravity: 3, radius: 0.1, splash: { radius: 3, damage: 40 } },
  },
};

const YOURS: Record<string, Field> = {
  ping: { label: "Ping", help: "Your round trip to the server.", unit: "ms", most: 1000, step: 10 },
  jitter: { label: "Jitter", help: "The most that a packet is held up by, each way.", unit: "ms", most: 500, step: 5 },
  loss: { label: "Loss", help: "The share of your packets that never arrive.", unit: "%", most: 90, step: 1 },
  weapon: { label: "Weapon", help: "What you hold.", choices: Object.keys(WEAPONS) },
};
const SERVERS: Record<string, Field> = {
  seed: { label: "Seed", help: "The same seed and settings play the same match.", unit: "", most: 2 ** 32, step: 1 },
  preset: { label: "Preset", help: "Settings for a kind of game.", choices: ["ranked", "casual", "roblox"] },
  hideUnseen: { label: "Hide the unseen", help: "Sends a client only the enemies that it might see.", isSwitch: true },
  ...MATCH_FIELDS,
};
const CHEAT = { label: "Your cheat", help: "", choices: ["none", ...CHEATS] };
const IN_PLAY: Record<string, Field> = { ...YOURS, cheat: CHEAT };

const USUAL = {
  ...{ ping: 120, jitter: 30, loss: 5, weapon: "rifle", seed: 1, hideUnseen: false },
  ...{ preset: "ranked" as WorldOptions["preset"], cheat: "none" as CheatName | "none" },
};

/** A change in mid-match. Made at the same tick, it gives whoever opens the address the same match. */
export interface Change {
  tick: number;
  key: string;
  value: Value;
}

export type Settings = typeof USUAL & { config: Partial<Config>; changes: Change[] };

function readChanges(text: string): Change[] {
  return text.split("_").flatMap((change) => {
    const [, tick, key = "", given = null] = /^(\d+)-([a-z]+)-(.+)$/.exec(change) ?? [];
    const value = Object.hasOwn(IN_PLAY, key) ? parse(IN_PLAY[key] as Field, given) : undefined;
    return value === undefined ? [] : [{ tick: Number(tick), key, value }];
  });
}

/** What the address holds that is not a setting, or not a value of one, is passed over. */
export function readSettings(): Settings {
  const query = new URLSearchParams(location.search);
  const settings = { ...USUAL, config: {}, changes: readChanges(query.get("changes") ?? "") };
  for (const [key, field] of Object.entries({ ...IN_PLAY, ...SERVERS })) {
    const value = parse(field, query.get(key));
    if (value !== undefined) Object.assign(key in MATCH_FIELDS ? settings.config : settings, { [key]: value });
  }
  return settings;
}

function editAddress(edit: (query: URLSearchParams) => void): void {
  const query = new URLSearchParams(location.search);
  query.set("seed", String(readSettings().seed));
  edit(query);
  history.replaceState(null, "", `?${query}${location.hash}`);
}

export function writeChanges(changes: Change[]): void {
  editAddress((query) =>
    query.set("changes", changes.map(({ tick, key, value }) => `${tick}-${key}-${value}`).join("_")),
  );
}

/** The next match starts with what the changes `made` so far have led to. */
export function writeServerSetting(key: string, value: Value, made: Change[]): void {
  editAddress((query) => {
    for (const change of [...made, { key, value }]) query.set(change.key, String(change.value));
    for (const setting of ["changes", ...(key === "preset" ? Object.keys(MATCH_FIELDS) : [])]) query.delete(setting);
  });
}

type OnChange = (key: string, value: Value) => void;

export function buildSettingsForm(changeInPlay: OnChange, changeServer: OnChange): void {
  const switches = CHEAT.choices.map((value) => {
    const input = element("input", {
      type: "radio",
      name: "cheat",
      value,
      onchange: () => changeInPlay("cheat", value),
    });
    return element("label", { title: CHEAT_DESCRIPTIONS[value as CheatName] }, input, inWords(value));
  });
  const group = (title: string, ...content: HTMLElement[]): HTMLElement =>
    element("fieldset", {}, element("legend", {}, title), ...content);
  byId("settings").onsubmit = (event) => event.preventDefault();
  byId("settings").append(
    group("Your line", controls(YOURS, USUAL, changeInPlay)),
    group("Server (restarts the match)", controls(SERVERS, USUAL, changeServer)),
    group(
      CHEAT.label,
      element("div", { className: "segments" }, ...switches),
      element("p", { id: "cheat-help", className: "quiet" }),
    ),
  );
}

export function showSettings(values: object): void {
  for (const [key, value] of Object.entries(values)) {
    const input = byId<HTMLFormElement>("settings").elements.namedItem(key);
    if (input) show(input as HTMLInputElement, value);
    if (key === "cheat") byId("cheat-help").textContent = CHEAT_DESCRIPTIONS[value as CheatName];
  }
}
