// The settings that the page offers, and their controls.

import type { Config } from "hitreg";
import { element } from "./dom.js";

export type Value = string | number;
export type Field = { label: string } & ({ choices: readonly string[] } | { most: number; step: number });

/** Those of the config, for a match and for judging a shot again. */
export const CONFIG_FIELDS = {
  maxRewindMs: { label: "Window, ms", most: 2000, step: 10 },
  latencyToleranceMs: { label: "Ping band, ms", most: 2000, step: 10 },
  staleShot: { label: "Stale shots", choices: ["clamp", "present", "reject"] },
  mode: { label: "Mode", choices: ["ranked", "casual"] },
  hitboxPaddingStuds: { label: "Padding, studs", most: 10, step: 0.1 },
  originToleranceStuds: { label: "Origin, studs", most: 1000, step: 0.5 },
  tradeWindowMs: { label: "Trades, ms", most: 2000, step: 10 },
  sampling: { label: "Sampling", choices: ["sent", "interpolate", "nearest"] },
} satisfies Partial<Record<keyof Config, Field>>;

/** Undefined for a text that the field does not allow. */
export function parse(field: Field, text: string | null): Value | undefined {
  if (!text) return undefined;
  if ("choices" in field) return field.choices.includes(text) ? text : undefined;
  return Number(text) >= 0 && Number(text) <= field.most ? Number(text) : undefined;
}

export function show(input: HTMLInputElement | HTMLSelectElement, value: Value): void {
  input.value =
    typeof value === "number" && !Number.isInteger(value) ? String(Number(value.toPrecision(6))) : String(value);
}

export function controls(
  fields: Record<string, Field>,
  values: object,
  change: (key: string, value: Value) => void,
): HTMLElement {
  const labels = Object.entries(fields).map(([name, field]) => {
    const input =
      "choices" in field
        ? element("select", { name }, ...field.choices.map((choice) => element("option", {}, choice)))
        : element("input", { name, type: "number", min: "0", max: String(field.most), step: "any", required: true });
    show(input, (values as Record<string, Value>)[name] ?? "");
    if ("step" in field) input.onkeydown = (event) => nudge(input as HTMLInputElement, field.step, event);
    input.onchange = () => {
      const value = parse(field, input.value);
      if (value === undefined) input.reportValidity();
      else change(name, value);
    };
    return element("label", { title: name }, field.label, input);
  });
  return element("div", { className: "fields" }, ...labels);
}

/** A `step` attribute would refuse the values between its steps, so the arrow keys are given theirs here. */
function nudge(input: HTMLInputElement, step: number, event: KeyboardEvent): void {
  const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (sign) {
    event.preventDefault();
    show(input, Math.min(Number(input.max), Math.max(0, Number(input.value) + sign * step)));
    input.dispatchEvent(new Event("change"));
  }
}
