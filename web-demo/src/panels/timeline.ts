import { byId, setText } from "../dom.js";
import { seconds } from "../wording.js";

interface TimelineActions {
  toggle(): void;
  step(ticks: number): void;
  seek(timeMs: number): void;
}

export function bindTimeline({ toggle, step, seek }: TimelineActions): void {
  const scrub = byId<HTMLInputElement>("scrub");
  const keys: Record<string, () => void> = { k: toggle, ",": () => step(-1), ".": () => step(1) };
  [byId("pause").onclick, byId("back").onclick, byId("forward").onclick] = [toggle, () => step(-1), () => step(1)];
  scrub.oninput = () => seek(scrub.valueAsNumber);
  scrub.onkeydown = (event) => {
    const ticks = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!ticks) return;
    event.preventDefault();
    step(ticks);
  };
  document.addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).matches(
      "input:not([type=range], [type=radio], [type=checkbox]), select, dialog *",
    );
    if (!isTyping && !event.ctrlKey && !event.metaKey && !byId<HTMLFieldSetElement>("timeline").disabled)
      keys[event.key]?.();
  });
}

/** The clock counts from `zeroMs`. */
export function showTimeline(
  [startMs, endMs]: [number, number],
  nowMs: number,
  zeroMs: number,
  isPaused: boolean,
): void {
  const clock = seconds(nowMs - zeroMs);
  const [min, max, value] = [Math.ceil(startMs), Math.ceil(endMs), nowMs].map(String);
  Object.assign(byId<HTMLInputElement>("scrub"), { min, max, value, ariaValueText: clock });
  setText(byId("clock"), clock);
  setText(byId("pause"), isPaused ? "Play" : "Pause");
}
