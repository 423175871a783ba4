import type { Config, Vec3 } from "../../generated/types.js";
import { distance, nearestOnSegment } from "../math.js";
import type { ActorState } from "../packets/actor.js";

type Place = Pick<ActorState, "position" | "stance" | "teleportCount">;

const FIRST_SIZE = 16;

/** A record's numbers. */
enum At {
  TimeMs,
  X,
  Y,
  Z,
  TeleportCount,
  Stance,
  End,
}

/** Where the latest ticks recorded a player. The core lets a shot leave from the line through these, and from no other. */
export class Trail {
  readonly #config: Omit<Config, "seed">;
  /** A ring, since records that live for some ticks are the dearest kind of garbage. It grows to hold the window. */
  #numbers: number[] = new Array(FIRST_SIZE * At.End).fill(Number.NaN);
  #size = FIRST_SIZE;
  /** Those that the records have, by their numbers less one. */
  #stances: string[] = [];
  #newest = 0;
  #count = 0;

  constructor(config: Omit<Config, "seed">) {
    this.#config = config;
  }

  add({ position, stance, teleportCount }: Place, timeMs: number): void {
    if (this.#count === 0 || this.#read(0, At.TimeMs) !== timeMs) this.#advance(timeMs);
    const numbers = this.#numbers;
    const first = this.#newest * At.End;
    numbers[first + At.TimeMs] = timeMs;
    numbers[first + At.X] = position.x;
    numbers[first + At.Y] = position.y;
    numbers[first + At.Z] = position.z;
    numbers[first + At.TeleportCount] = teleportCount;
    if (stance !== null && !this.#stances.includes(stance)) this.#stances.push(stance);
    numbers[first + At.Stance] = stance === null ? 0 : this.#stances.indexOf(stance) + 1;
  }

  clear(): void {
    [this.#count, this.#stances] = [0, []];
  }

  /** The core's bound on how early a shot was fired, which is where the muzzle's path starts. */
  startMs(viewTimeMs: number, roundTripMs: number, nowMs: number): number {
    const { interpolationDelayMs, inputDelayMs, latencyToleranceMs, maxRewindMs, staleShot } = this.#config;
    const bandedMs = Math.max(
      viewTimeMs + interpolationDelayMs,
      nowMs - roundTripMs - latencyToleranceMs - inputDelayMs,
    );
    const edgeMs = nowMs - maxRewindMs - inputDelayMs;
    if (bandedMs >= edgeMs) return bandedMs;
    return staleShot === "clamp" ? edgeMs : nowMs;
  }

  /** The point nearest to where a client drew itself, of those since `startMs` that had the present stance. */
  nearest(drawn: Vec3, present: Place, startMs: number): Vec3 {
    let [nearest, later] = [present.position, present];
    for (let back = 0; back < this.#count && this.#read(back, At.TimeMs) >= startMs; back++) {
      const record: Place = {
        position: { x: this.#read(back, At.X), y: this.#read(back, At.Y), z: this.#read(back, At.Z) },
        stance: this.#stances[this.#read(back, At.Stance) - 1] ?? null,
        teleportCount: this.#read(back, At.TeleportCount),
      };
      const isJoined = later.stance === record.stance && later.teleportCount === record.teleportCount;
      const point = nearestOnSegment(record.position, (isJoined ? later : record).position, drawn);
      if (record.stance === present.stance && distance(point, drawn) < distance(nearest, drawn)) nearest = point;
      later = record;
    }
    return nearest;
  }

  /** Of the record so many before the newest. The ring's size is a power of two. */
  #index(back: number): number {
    return (this.#newest - back) & (this.#size - 1);
  }

  #read(back: number, at: At): number {
    return this.#numbers[this.#index(back) * At.End + at] as number;
  }

  #advance(timeMs: number): void {
    const size = this.#size;
    const oldestMs = timeMs - this.#config.maxRewindMs - this.#config.inputDelayMs;
    if (this.#count === size && this.#read(size - 1, At.TimeMs) >= oldestMs) {
      // Two copies in a row keep every record at its distance from the newest.
      [this.#numbers, this.#size] = [this.#numbers.concat(this.#numbers), 2 * size];
    }
    this.#newest = this.#index(-1);
    this.#count = Math.min(this.#count + 1, this.#size);
  }
}
