// Movement that a client owns, and reports late, as an engine's own replication does.

import type { Vec3 } from "../generated/types.js";
import { distance, lerp, ZERO } from "../net/math.js";
import type { Input, Motion } from "../types/client.js";
import type { Ground } from "./ground.js";

export class OwnMovement {
  motion: Motion = { position: ZERO, velocity: ZERO };
  readonly #ground: Ground;
  readonly #lateMs: number;
  #trail: { atMs: number; position: Vec3 }[] = [];
  #reported: Vec3 | undefined;

  constructor(ground: Ground, lateMs: number) {
    [this.#ground, this.#lateMs] = [ground, lateMs];
  }

  /** Has the next report be of another place. */
  misreport(position: Vec3): Vec3 {
    this.#reported = position;
    return position;
  }

  /** Moves for a frame, and returns the position to report. If `known` is not the last one, the server has moved it. */
  step(known: Vec3, input: Input, nowMs: number, seconds: number): Vec3 {
    if (!this.#reported || distance(known, this.#reported) > 0) {
      [this.motion, this.#trail] = [{ position: known, velocity: ZERO }, []];
    }
    this.motion = this.#ground.move(this.motion, input, seconds);
    const [trail, thenMs, now] = [this.#trail, nowMs - this.#lateMs, { atMs: nowMs, position: this.motion.position }];
    trail.push(now);
    while (trail[1] && trail[1].atMs <= thenMs) trail.shift();
    const [from = now, to = from] = trail;
    this.#reported = lerp(
      from.position,
      to.position,
      to === from ? 0 : Math.max(0, thenMs - from.atMs) / (to.atMs - from.atMs),
    );
    return this.#reported;
  }
}
