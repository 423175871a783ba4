// A model of a person's aim. The eye is late to notice a change of course, the target's or its own, the hand takes time
// to close a gap, and it is never quite still. It also drifts to either side unnoticed, the more as recoil builds in a burst.

import type { Vec3 } from "../generated/types.js";
import { clamp, lerp, wrapDegrees, ZERO } from "../net/math.js";
import type { Device } from "../types/simulator.js";
import type { Random } from "./random.js";
import { type Angles, along, anglesOf, displacement } from "./vectors.js";

/** A thumb on glass turns the view in one jump. */
const DEVICES = {
  mouse: { turnDegreesPerSecond: 1800, settling: 1, tremor: 1 },
  pad: { turnDegreesPerSecond: 240, settling: 1.5, tremor: 1.3 },
  touch: { turnDegreesPerSecond: Infinity, settling: 0.1, tremor: 1.7 },
};
const TRACKING_DEGREES_PER_SECOND = 200;
const TREMOR_SECONDS = 0.15;
/** These three are fitted to how often professionals hit, by a shot's place in its burst. */
const DRIFT_SECONDS = 0.4;
const DRIFT_DEGREES = 5.6;
const DOUBLED_BY_RECOIL_MS = 800;

export class AimModel {
  readonly aim: Angles = { yawDegrees: 0, pitchDegrees: 0 };
  readonly #random: Random;
  readonly #turnRate: number;
  readonly #noticeSeconds: number;
  readonly #settleSeconds: number;
  readonly #tremorDegrees: number;
  readonly #driftDegrees: number;
  /** In deviations: where the drift is heading, and where it has got to. */
  readonly #drift = { goal: 0, now: 0 };
  /** The hand's own error, which is tremor and drift. */
  readonly #error: Angles = { yawDegrees: 0, pitchDegrees: 0 };
  readonly #tremor: Angles = { yawDegrees: 0, pitchDegrees: 0 };
  /** How far the aim is from where the player means it to be. */
  readonly #gap: Angles = { yawDegrees: 0, pitchDegrees: 0 };
  /** Where the target was last seen, and where the player takes it to be and to be going. */
  #belief: { seen: Vec3; point: Vec3; velocity: Vec3 } | undefined;

  constructor(device: Device, skill: number, random: Random) {
    const { turnDegreesPerSecond, settling, tremor } = DEVICES[device];
    [this.#random, this.#turnRate] = [random, turnDegreesPerSecond];
    this.#noticeSeconds = 0.22 - 0.09 * skill;
    this.#settleSeconds = (0.16 - 0.12 * skill) * settling;
    this.#tremorDegrees = (1.1 - 0.8 * skill) * tremor;
    this.#driftDegrees = DRIFT_DEGREES * (1.3 - 0.3 * skill);
  }

  /** The next point is a new target. */
  dropTarget(): void {
    this.#belief = undefined;
  }

  /** Follows a point, as seen from the eye, for a frame, and returns how many degrees the player feels that they are off it. */
  follow(point: Vec3, seconds: number, firingMs: number): number {
    const [known, noticed] = [this.#belief, 1 - Math.exp(-seconds / this.#noticeSeconds)];
    const velocity = known
      ? lerp(known.velocity, along(ZERO, displacement(known.seen, point), 1 / seconds), noticed)
      : ZERO;
    this.#belief = {
      seen: point,
      point: known ? lerp(along(known.point, velocity, seconds), point, noticed) : point,
      velocity,
    };
    const meant = anglesOf(this.#belief.point);
    const { aim } = this;
    // What moves across the view faster than anyone tracks opens a gap, as a new target does.
    const tracked = known ? TRACKING_DEGREES_PER_SECOND * seconds : 0;
    for (const axis of ["yawDegrees", "pitchDegrees"] as const) {
      const moved = wrapDegrees(meant[axis] + this.#gap[axis] + this.#error[axis] - aim[axis]);
      this.#gap[axis] = wrapDegrees(this.#gap[axis] - moved + clamp(moved, -tracked, tracked));
    }
    const [closed, most] = [1 - Math.exp(-seconds / this.#settleSeconds), this.#turnRate * seconds];
    const kept = Math.exp(-seconds / TREMOR_SECONDS);
    const shake = this.#tremorDegrees * Math.sqrt(1 - kept * kept);
    const [gap, tremor] = [this.#gap, this.#tremor];
    gap.yawDegrees -= clamp(gap.yawDegrees * closed, -most, most);
    gap.pitchDegrees -= clamp(gap.pitchDegrees * closed, -most, most);
    tremor.yawDegrees = tremor.yawDegrees * kept + shake * this.#random.bell();
    tremor.pitchDegrees = tremor.pitchDegrees * kept + shake * this.#random.bell();
    const error = this.#error;
    error.yawDegrees = tremor.yawDegrees + this.#drifted(seconds, firingMs);
    error.pitchDegrees = tremor.pitchDegrees;
    aim.yawDegrees = wrapDegrees(meant.yawDegrees + gap.yawDegrees + error.yawDegrees);
    aim.pitchDegrees = clamp(meant.pitchDegrees + gap.pitchDegrees + error.pitchDegrees, -89, 89);
    return Math.abs(gap.yawDegrees) + Math.abs(gap.pitchDegrees);
  }

  /** It follows a random walk that is drawn back to the middle, and whose steps grow through a burst. A hand has mass, so it is smooth. */
  #drifted(seconds: number, firingMs: number): number {
    const [kept, recoil] = [Math.exp(-seconds / DRIFT_SECONDS), 1 + firingMs / DOUBLED_BY_RECOIL_MS];
    const drift = this.#drift;
    drift.goal = drift.goal * kept + recoil * Math.sqrt(1 - kept * kept) * this.#random.bell();
    drift.now += (drift.goal - drift.now) * (1 - Math.exp(-seconds / DRIFT_SECONDS));
    return this.#driftDegrees * drift.now;
  }
}
