// A player who was left out of some snapshots is drawn a little off their true path. The server works out from its own
// frames where the client drew them, and turns the shot by the difference. The core then judges it like any other, so a
// client that lies about its frames gets only a shot that it could have sent itself.

import type { Vec3 } from "../../generated/types.js";
import type { Actor } from "../../types/client.js";
import { ACTORS, interpolate, type Sample, stateAt } from "../blend.js";
import { distance, RADIANS, shifted, towards, ZERO } from "../math.js";
import { type ActorState, stateOfRow } from "../packets/actor.js";
import type { BatchShot } from "../packets/batch.js";
import { playerKey } from "../packets/entities.js";
import { isSameRow } from "../packets/rows.js";
import type { Broadcast } from "./broadcast.js";
import type { Replicator } from "./replicator.js";

const MOST_TURN_DEGREES = 5;

/** The direction that meets the target as the shot met them on the client's screen, or null to leave it as it is. */
export function aimAtTrueTarget(shot: BatchShot, broadcast: Broadcast, replicator: Replicator): Vec3 | null {
  const [{ drawn, viewTimeMs }, { frames }, key] = [shot, broadcast, playerKey(shot.target)];
  const at = drawn ? frames.filter(({ timeMs }) => timeMs <= viewTimeMs).length - 1 : -1;
  const [older, newer = older] = [frames[at], frames[at + 1]];
  if (!drawn || !older || !newer || drawn.frames[0] > older.number) return null;
  if (!replicator.mayDrawFrom(key, drawn.frames, newer.number)) return null;
  const sampleAt = (number: number): Sample<ActorState> | null => sampleOf(broadcast, key, at + number - older.number);
  const share = older === newer ? 0 : (viewTimeMs - older.timeMs) / (newer.timeMs - older.timeMs);
  const draw = (first: number, second: number): Actor | null => {
    const [from, to] = [sampleAt(first), sampleAt(second)];
    const [start, end] = [older, newer].map((frame) => from && to && stateAt(ACTORS, from, to, frame));
    return start ? interpolate(start, end, share) : null;
  };
  const [seen, truth] = [draw(...drawn.frames), draw(older.number, newer.number)];
  const [first, present] = [sampleAt(drawn.frames[0])?.state, sampleAt(older.number)?.state];
  if (!seen || !truth || first?.teleportCount !== present?.teleportCount) return null;
  const eye = shot.camera ?? shot.origin;
  const [before, after] = [towards(eye, drawn.point), towards(eye, carried(drawn.point, seen, truth))];
  const isSmall = distance(before, after) <= MOST_TURN_DEGREES * RADIANS;
  return isSmall ? towards(ZERO, shifted(shot.direction, before, after)) : null;
}

function sampleOf(broadcast: Broadcast, key: number, index: number): Sample<ActorState> | null {
  const [frame, entity] = [broadcast.frames[index], broadcast.entity(key)];
  const row = frame && entity?.row(frame.number);
  if (!frame || !row) return null;
  const before = index > 0 ? entity?.row(frame.number - 1) : undefined;
  const isStill = before !== undefined && isSameRow(before, row);
  return { frame, state: stateOfRow(row, broadcast.dictionary), isStill };
}

/** A point on a body, once the body has moved and turned. */
function carried(point: Vec3, from: Actor, to: Actor): Vec3 {
  const [{ x, y, z }, turn] = [shifted(ZERO, from.position, point), (to.yawDegrees - from.yawDegrees) * RADIANS];
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  return shifted(to.position, ZERO, { x: x * cos + z * sin, y, z: z * cos - x * sin });
}
