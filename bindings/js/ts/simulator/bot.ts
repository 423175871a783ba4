// An honest player. It knows only what its client shows it.

import type { Id, Vec3 } from "../generated/types.js";
import { distance, RADIANS } from "../net/math.js";
import type { Actor } from "../types/client.js";
import type { Device, Intent, Sight } from "../types/simulator.js";
import { AimModel } from "./aim-model.js";
import { CHEST_HEIGHT, EYE_HEIGHT } from "./arena.js";
import { Bursts } from "./bursts.js";
import type { Ground } from "./ground.js";
import type { Random } from "./random.js";
import { above, displacement } from "./vectors.js";

/** How often it looks about for a target, and at whether it is stuck. */
const GLANCE_MS = 150;

export function nearest(from: Vec3, actors: Actor[]): Actor | undefined {
  const gap = (actor: Actor): number => distance(from, actor.position);
  return actors.reduce<Actor | undefined>((best, actor) => (best && gap(best) <= gap(actor) ? best : actor), undefined);
}

export function isInSight(ground: Ground, eye: Vec3, actor: Actor): boolean {
  return actor.alive && ground.sees(eye, above(actor.position, CHEST_HEIGHT));
}

export class Bot {
  readonly #ground: Ground;
  readonly #random: Random;
  readonly #aimModel: AimModel;
  readonly #bursts: Bursts;
  readonly #skill: number;
  /** The better the player, the likelier they are to go for the head. */
  readonly #aimHeight: number;
  #target: Id | undefined;
  #glance = { dueMs: 0, position: { x: 0, y: 0, z: 0 } };
  #course = { untilMs: 0, heading: 0, pace: 0 };
  #reactedMs = 0;

  constructor(ground: Ground, device: Device, skill: number, random: Random) {
    [this.#ground, this.#random, this.#skill] = [ground, random, skill];
    this.#aimHeight = CHEST_HEIGHT + (EYE_HEIGHT - CHEST_HEIGHT) * (0.6 + 0.4 * skill) * random.between(0.55, 0.85);
    this.#bursts = new Bursts(random);
    this.#aimModel = new AimModel(device, skill, random);
  }

  think(sight: Sight, seesThroughWalls = false): Intent {
    const { nowMs, seconds, eye, others } = sight;
    if (nowMs >= this.#glance.dueMs) this.#lookAbout(sight, seesThroughWalls);
    if (nowMs >= this.#course.untilMs) this.#changeCourse(nowMs);
    const target = others.find(({ id, alive }) => id === this.#target && alive);

    const offDegrees =
      target && nowMs >= this.#reactedMs
        ? this.#aimModel.follow(
            displacement(eye, above(target.position, this.#aimHeight)),
            seconds,
            this.#bursts.heldMs(nowMs),
          )
        : Infinity;
    const [{ yawDegrees, pitchDegrees }, { heading, pace }] = [this.#aimModel.aim, this.#course];
    const aside = (heading - yawDegrees) * RADIANS;
    const isOpen = offDegrees < Infinity && (!seesThroughWalls || isInSight(this.#ground, eye, target as Actor));
    const fire = this.#bursts.isHeld(nowMs, isOpen, isOpen && offDegrees < 4 - 3.5 * this.#skill);
    return { forward: pace * Math.cos(aside), right: -pace * Math.sin(aside), yawDegrees, pitchDegrees, fire };
  }

  #lookAbout({ nowMs, self, eye, others }: Sight, seesThroughWalls: boolean): void {
    if (this.#course.pace > 0 && distance(self.position, this.#glance.position) < 0.05) this.#changeCourse(nowMs);
    this.#glance = { dueMs: nowMs + GLANCE_MS, position: self.position };
    if (others.some((other) => other.id === this.#target && isInSight(this.#ground, eye, other))) return;
    const inSight = others.filter((other) => isInSight(this.#ground, eye, other));
    const known = seesThroughWalls && inSight.length === 0 ? others.filter(({ alive }) => alive) : inSight;
    const target = nearest(eye, known)?.id;
    if (seesThroughWalls && target === this.#target) return;
    this.#target = target;
    this.#reactedMs = nowMs + 300 - 170 * this.#skill;
    this.#aimModel.dropTarget();
  }

  /** In a fight it mostly strafes. */
  #changeCourse(nowMs: number): void {
    const random = this.#random;
    const strafes = this.#target !== undefined && random.chance(0.7);
    const heading = strafes
      ? this.#aimModel.aim.yawDegrees + random.pick([-90, 90]) + 20 * random.bell()
      : random.between(0, 360);
    const lastsMs = this.#target === undefined ? random.between(800, 3000) : random.between(250, 1300);
    this.#course = { untilMs: nowMs + lastsMs, heading, pace: random.chance(0.1) ? 0 : 1 };
  }
}
