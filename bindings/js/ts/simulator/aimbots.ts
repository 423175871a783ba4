// Cheats as they are sold: each helps a person who is still playing, and sends only shots that pass every check.

import type { Vec3 } from "../generated/types.js";
import { clamp, distance, facing, RADIANS, wrapDegrees } from "../net/math.js";
import { CHEST_HEIGHT, EYE_HEIGHT } from "./arena.js";
import { isInSight } from "./bot.js";
import type { Cheat, CheatContext } from "./cheats.js";
import { above, along, anglesOf, directionTo } from "./vectors.js";

/** The point that is aimed at wanders by this much, so that it is not always the same. */
const WANDER = 0.05;
/** A smooth aimbot's field of view, the share of the error that it takes out in a step, and the share of its pull that outlasts an idle one. */
const SMOOTH = { degrees: 5, pull: 0.2, kept: 0.93, stepSeconds: 1 / 64 };
const SILENT_DEGREES = 10;

/** The direction to the visible enemy who is nearest to the crosshair, within a field of view. */
function lock({ ground, sight }: CheatContext, aim: Vec3, degrees: number, height: number): Vec3 | undefined {
  const phase = sight.nowMs / 170;
  const wander = { x: Math.sin(phase), y: Math.sin(1.7 * phase), z: Math.cos(1.3 * phase) };
  const chord = 2 * Math.sin(0.5 * degrees * RADIANS);
  return sight.others
    .map((enemy) => ({ enemy, to: directionTo(sight.eye, along(above(enemy.position, height), wander, WANDER)) }))
    .filter(({ to }) => distance(aim, to) <= chord)
    .sort((a, b) => distance(aim, a.to) - distance(aim, b.to))
    .find(({ enemy }) => isInSight(ground, sight.eye, enemy))?.to;
}

/** While the trigger is held the view is on a head, at any angle. Without one it holds its fire. */
export const rageAim: Cheat = {
  steer(intent, context) {
    const head =
      intent.fire && lock(context, facing(intent.yawDegrees ?? 0, intent.pitchDegrees ?? 0), 180, EYE_HEIGHT);
    return head ? { ...intent, ...anglesOf(head) } : { ...intent, fire: false };
  },
};

/** The shot is bent, and the view is not. */
function silent(height: number, share: number): Cheat {
  return {
    forge(claim, context) {
      const bent = context.random.chance(share) && lock(context, claim.direction, SILENT_DEGREES, height);
      return [bent ? { ...claim, direction: bent } : claim];
    },
  };
}

export const [silentAim, silentBodyAim] = [silent(EYE_HEIGHT, 1), silent(CHEST_HEIGHT, 0.7)];

/** It fires in the frame that the crosshair meets an enemy. The person's own shots go too. */
export const triggerbot: Cheat = {
  steer(intent, context) {
    const { client, sight } = context;
    const direction = facing(intent.yawDegrees ?? 0, intent.pitchDegrees ?? 0);
    if (intent.fire || !lock(context, direction, 30, CHEST_HEIGHT)) return intent;
    const [{ sequence, viewTimeMs }, weapon] = [client, sight.self.weapon as string];
    const shot = { sequence, viewTimeMs, clientTimeMs: viewTimeMs, weapon, origin: sight.eye, direction };
    return { ...intent, fire: client.trace(shot).length > 0 };
  },
};

/** It draws the view towards a head that is near the crosshair, a little in each frame. */
export const smoothAim: Cheat = {
  steer(intent, context) {
    const [{ pull }, steps] = [context, context.sight.seconds / SMOOTH.stepSeconds];
    const pulled = (axis: keyof typeof pull): number => (intent[axis] ?? 0) + pull[axis];
    const head = lock(context, facing(pulled("yawDegrees"), pulled("pitchDegrees")), SMOOTH.degrees, EYE_HEIGHT);
    for (const axis of ["yawDegrees", "pitchDegrees"] as const) {
      if (head) pull[axis] += (1 - (1 - SMOOTH.pull) ** steps) * wrapDegrees(anglesOf(head)[axis] - pulled(axis));
      else pull[axis] *= SMOOTH.kept ** steps;
    }
    return {
      ...intent,
      yawDegrees: wrapDegrees(pulled("yawDegrees")),
      pitchDegrees: clamp(pulled("pitchDegrees"), -89, 89),
    };
  },
};
