// Keyboard and mouse, for playing it yourself.

import type { Intent, Sight, SimulatedPlayer } from "hitreg/simulator";
import { byId, setText } from "./dom.js";

const DEGREES_A_PIXEL = 0.12;
/** An arrow key starts slow, for fine aim, and speeds up while it is held. */
const [TURN_AT_FIRST, TURN_GAINED, TURN_AT_MOST] = [20, 260, 150];
const KEYS = /^(Key[WASD]|Arrow|Space)/;

export class Controls {
  readonly #canvas = byId("view");
  readonly #held = new Set<string>();
  #player: SimulatedPlayer | undefined;
  #aim = { yawDegrees: 0, pitchDegrees: 0 };
  #turningSeconds = 0;
  /** A press that was over before the next frame still fires. */
  #wasPressed = false;

  constructor(leave: () => void) {
    const canvas = this.#canvas;
    const press = (code: string): void => {
      this.#held.add(code);
      this.#wasPressed ||= code === "Space";
    };
    canvas.addEventListener("keydown", (event) => {
      if (!this.#player) return;
      if (event.code === "Escape") leave();
      if (!KEYS.test(event.code)) return;
      event.preventDefault();
      press(event.code);
    });
    canvas.addEventListener("keyup", ({ code }) => this.#held.delete(code));
    canvas.addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("mousedown", () => {
      if (this.#player && document.pointerLockElement) press("Space");
      // A browser may refuse the lock, and then the keys still work.
      else if (this.#player) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    });
    canvas.addEventListener("mouseup", () => this.#held.delete("Space"));
    canvas.addEventListener("mousemove", ({ movementX, movementY }) => {
      if (document.pointerLockElement) this.#turn(-DEGREES_A_PIXEL * movementX, -DEGREES_A_PIXEL * movementY);
    });
  }

  get isPlaying(): boolean {
    return this.#player !== undefined;
  }

  /** Takes a player over from their bot; or, with none, hands them back. */
  take(player: SimulatedPlayer | undefined): void {
    this.#player?.set({ pilot: null });
    this.#player = player;
    this.#held.clear();
    const { yawDegrees = 0, pitchDegrees = 0 } = player?.client.self() ?? {};
    this.#aim = { yawDegrees, pitchDegrees };
    player?.set({ pilot: (sight) => this.#steer(sight) });
    if (player) this.#canvas.focus();
    else if (document.pointerLockElement) document.exitPointerLock();
    setText(byId("play"), player ? "Stop playing (Esc)" : "Play it yourself");
    this.showHud();
  }

  showHud(): void {
    const [self, marker] = [this.#player?.client.self(), this.#player?.client.markers().at(-1)];
    byId("hud").hidden = !this.#player;
    const life = self?.alive === false ? "Respawning…" : `Health ${Math.ceil(self?.health ?? 100)}`;
    setText(byId("hud"), `${life} · WASD moves · arrows aim, or click for the mouse · Space fires`);
    byId("marker").className = marker?.state ?? "";
    byId("marker").style.opacity = String(marker?.opacity ?? 0);
  }

  #turn(left: number, up: number): void {
    this.#aim = {
      yawDegrees: (this.#aim.yawDegrees + left) % 360,
      pitchDegrees: Math.max(-89, Math.min(89, this.#aim.pitchDegrees + up)),
    };
  }

  #steer({ seconds }: Sight): Intent {
    const axis = (more: string, less: string): number => Number(this.#held.has(more)) - Number(this.#held.has(less));
    const [left, up] = [axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown")];
    this.#turningSeconds = left || up ? this.#turningSeconds + seconds : 0;
    const degrees = seconds * Math.min(TURN_AT_FIRST + TURN_GAINED * this.#turningSeconds, TURN_AT_MOST);
    this.#turn(left * degrees, up * degrees);
    const fire = this.#held.has("Space") || this.#wasPressed;
    this.#wasPressed = false;
    return { forward: axis("KeyW", "KeyS"), right: axis("KeyD", "KeyA"), ...this.#aim, fire };
  }
}
