// Chooses the tracers and projectiles for one client's snapshots.

import type { Vec3 } from "../../generated/types.js";
import { distance, nearestOnSegment } from "../math.js";
import type { Piece, Writer } from "../packets/bytes.js";
import { writePath } from "../packets/paths.js";
import type { Dictionary } from "../packets/reliable.js";
import type { Flight } from "./flights.js";
import type { Viewer } from "./viewer.js";

/** A projectile that has been out of sight for this long comes back under a new number. */
const REMEMBERED_MS = 1000;
const MOST_NUMBERS = 16_383;

export class PathSender {
  readonly #dictionary: Dictionary;
  /** Projectiles are numbered for each client, since the world's numbers count the shots that it cannot see. */
  readonly #numbers = new Map<number, { number: number; sentMs: number }>();
  #count = 0;

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  /** As many as fit: projectiles before tracers, and the nearest first. A client draws its own tracers. */
  write(writer: Writer, flights: Flight[], viewer: Viewer, timeMs: number, room: number): Piece[] {
    if (this.#numbers.size > 0)
      for (const [key, { sentMs }] of this.#numbers) if (sentMs < timeMs - REMEMBERED_MS) this.#numbers.delete(key);
    const ranked: { flight: Flight; away: number }[] = [];
    for (const whole of flights) {
      const flight = whole.projectile || whole.shooter !== viewer.id ? inSight(whole, viewer) : null;
      if (flight)
        ranked.push({
          flight,
          away: distance(viewer.position, nearestOnSegment(flight.from, flight.to, viewer.position)),
        });
    }
    if (ranked.length > 1)
      ranked.sort((a, b) => Math.sign(b.flight.projectile) - Math.sign(a.flight.projectile) || a.away - b.away);
    const paths: Piece[] = [];
    let left = room;
    for (const { flight } of ranked) {
      const path = this.#write(writer, flight, viewer, timeMs);
      left -= path.length;
      if (left < 0) break;
      paths.push(path);
    }
    return paths;
  }

  #write(
    writer: Writer,
    { projectile, shooter, weapon, from, to, fromMs, toMs }: Flight,
    viewer: Viewer,
    timeMs: number,
  ): Piece {
    const start = writer.length;
    writePath(writer, {
      projectile: projectile && this.#number(projectile, timeMs),
      shooter: shooter !== null && viewer.seesPlayer(shooter) ? this.#dictionary.find(shooter) : 0,
      weapon: this.#dictionary.find(weapon),
      from,
      to,
      fromAgoMs: Math.max(0, timeMs - fromMs),
      toAgoMs: Math.max(0, timeMs - toMs),
    });
    return writer.pieceFrom(start);
  }

  #number(projectile: number, sentMs: number): number {
    const number = this.#numbers.get(projectile)?.number ?? 1 + (this.#count++ % MOST_NUMBERS);
    this.#numbers.set(projectile, { number, sentMs });
    return number;
  }
}

/** A team-mate's shot is cut too, since it may end in an enemy whom this client cannot see. */
function inSight(flight: Flight, viewer: Viewer): Flight | null {
  const part = viewer.visiblePart(flight);
  if (!part || part === flight) return part && flight;
  const { projectile, shooter, weapon, from, to, fromMs, toMs } = flight;
  const timeAt = (point: Vec3): number => fromMs + (toMs - fromMs) * (distance(from, point) / distance(from, to) || 0);
  return {
    projectile,
    shooter,
    weapon,
    from: part.from,
    to: part.to,
    fromMs: timeAt(part.from),
    toMs: timeAt(part.to),
  };
}
