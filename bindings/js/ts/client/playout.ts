// A server's queue of one client's commands. They come in bunches and are played at an even pace, so that others see
// smooth movement, and never faster than time passes, so that a client cannot run by sending more.

import { COMMAND_MS, type Command, commandOfRow } from "./command.js";
import type { Row } from "./rows.js";

/** More than this many waiting is needless delay, and they are played at once. */
const USUAL_WAITING = 3;
const MOST_WAITING = 64;
/** Lost commands are taken to be like their neighbours, up to this many. */
const MOST_GUESSED = 8;
/** The most that a client can save up in a stall, and how much faster than the server's its clock may run. */
const MOST_SAVED_MS = 1000;
const CLOCK_RATE = 1.01;

export class Playout {
  /** The number of the last command that was played. */
  played = 0;
  readonly #waiting: { number: number; row: Row }[] = [];
  #newest = 0;
  #newestRow: Row | undefined;
  #savedMs = MOST_SAVED_MS;
  #dueMs = 0;

  /** False if none of them is new. */
  add(lastNumber: number, rows: readonly Row[]): boolean {
    if (lastNumber <= this.#newest || rows.length === 0) return false;
    const first = lastNumber - rows.length + 1;
    const from = Math.max(this.#newest + 1, first - MOST_GUESSED);
    for (let number = from; number <= lastNumber; number++) {
      const isNearerTheOld = number - this.#newest < first - number;
      const row = (isNearerTheOld && this.#newestRow) || (rows[Math.max(0, number - first)] as Row);
      if (this.#waiting.push({ number, row }) > MOST_WAITING) this.#waiting.shift();
    }
    [this.#newest, this.#newestRow] = [lastNumber, rows.at(-1)];
    return true;
  }

  pass(elapsedMs: number): void {
    this.#savedMs = Math.min(this.#savedMs + CLOCK_RATE * elapsedMs, MOST_SAVED_MS);
    this.#dueMs = Math.min(this.#dueMs, this.#waiting.length > 0 ? Infinity : COMMAND_MS) + elapsedMs;
  }

  /** The next command whose turn has come, or that a shot fired at `upTo` must not overtake. */
  next(upTo = 0): Command | null {
    const [first, isDue] = [this.#waiting[0], this.#dueMs >= COMMAND_MS || this.#waiting.length > USUAL_WAITING];
    if (!first || this.#savedMs < COMMAND_MS || !(upTo > 0 ? first.number <= upTo : isDue)) return null;
    this.#waiting.shift();
    [this.played, this.#dueMs] = [first.number, Math.max(0, this.#dueMs - COMMAND_MS)];
    this.#savedMs -= COMMAND_MS;
    return commandOfRow(first.row);
  }
}
