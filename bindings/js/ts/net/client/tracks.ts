// The rows that a client has had of each player and moving solid: the baselines of later snapshots, and what it draws from.

import type { Id } from "../../generated/types.js";
import type { RosterEntry } from "../../types/client.js";
import { ACTORS, type Blending, type Sample, SOLIDS, stateAt } from "../blend.js";
import { type ActorState, isHidden, isReadable, stateOfRow } from "../packets/actor.js";
import { ACKNOWLEDGED_FRAMES } from "../packets/batch.js";
import {
  blankOf,
  type EntityUpdate,
  EXPIRY_FRAMES,
  Form,
  type FrameStamp,
  guessPrevious,
  isSolid,
  OLDEST_BASELINE,
  playerKey,
  wordOfKey,
} from "../packets/entities.js";
import type { Dictionary } from "../packets/reliable.js";
import type { Row } from "../packets/rows.js";
import type { Snapshot } from "../packets/snapshot.js";
import { type SolidState, solidOfRow } from "../packets/solid.js";

/** Its state is read when it is first wanted, since its names may come later than it does. */
interface Received extends Sample<ActorState | SolidState> {
  row: Row | null;
}

interface Pair {
  from: Received;
  to: Received;
}

/** The world in one frame. */
export interface Frame {
  states: Map<Id, ActorState>;
  /** By the number of their definition. */
  solids: Map<number, SolidState>;
}

const plus = (base: Row, difference: Row): Row => base.map((value, at) => value + (difference[at] as number));

export class Tracks {
  /** The newest frame that has come, and a bit for each of those before it that has. */
  readonly received = { frame: 0, earlier: 0 };
  readonly #dictionary: Dictionary;
  /** In the order of their keys, and each in the order of its frames. */
  #tracks = new Map<number, Received[]>();

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  /** False, and nothing changes, if it is too late to be of use or a baseline is missing. */
  take({ frame, previousMs, updates }: Snapshot): boolean {
    if (frame.number < this.received.frame - ACKNOWLEDGED_FRAMES) return false;
    const baselines = updates.map(({ key, age }) => (age ? this.#rowAt(key, frame.number - age) : blankOf(key)));
    if (baselines.includes(null)) return false;
    const [count, before] = [
      this.#tracks.size,
      previousMs === null ? null : { number: frame.number - 1, timeMs: previousMs },
    ];
    for (const [at, update] of updates.entries()) this.#apply(update, baselines[at] as Row, frame, before);
    if (this.#tracks.size > count) this.#tracks = new Map([...this.#tracks].sort(([a], [b]) => a - b));
    this.#acknowledge(frame.number);
    return true;
  }

  /** Keeps what the frames from this one on are drawn from, and what may yet be a baseline. */
  forgetBefore(number: number): void {
    const oldest = Math.min(number, this.received.frame - ACKNOWLEDGED_FRAMES - OLDEST_BASELINE);
    for (const [key, track] of this.#tracks) {
      while ((track[2]?.frame.number ?? oldest) < oldest) track.shift();
      if ((track.at(-1) as Received).frame.number < oldest - EXPIRY_FRAMES) this.#tracks.delete(key);
    }
  }

  /** A player as last heard of, by the number of their id. */
  newest(word: number): ActorState | null {
    const last = this.#tracks.get(playerKey(word))?.at(-1);
    return last ? (this.#read(playerKey(word), last).state as ActorState | null) : null;
  }

  roster(): RosterEntry[] {
    return [...this.#tracks].flatMap(([key, track]) => {
      const { row, frame } = track.at(-1) as Received;
      if (isSolid(key) || !row || frame.number < this.received.frame - EXPIRY_FRAMES) return [];
      const { id, team, alive } = stateOfRow(row, this.#dictionary);
      return id === null ? [] : [{ id, team, alive }];
    });
  }

  /** The world in two neighbouring frames. What they left out is filled in from the samples around them. */
  frames(older: FrameStamp, newer: FrameStamp, isDrawable: (state: ActorState) => boolean): [Frame, Frame] {
    const frames = [older, newer].map((): Frame => ({ states: new Map(), solids: new Map() })) as [Frame, Frame];
    this.#tracks.forEach((track, key) => {
      const pair = around(track, older.number);
      const show = (stamp: FrameStamp, { states, solids }: Frame): void => {
        const samples = pair ?? around(track, stamp.number);
        const solid = samples && isSolid(key) && this.#stateAt(SOLIDS, key, samples, stamp);
        const state = samples && !isSolid(key) && this.#stateAt(ACTORS, key, samples, stamp);
        if (solid) solids.set(wordOfKey(key), solid);
        if (state && isDrawable(state)) states.set(state.id, state);
      };
      show(older, frames[0]);
      show(newer, frames[1]);
    });
    return frames;
  }

  /** The two frames that a player is drawn from, or null if those are the frames on screen. */
  sources(word: number, older: FrameStamp, newer: FrameStamp): [number, number] | null {
    const pair = around(this.#tracks.get(playerKey(word)) ?? [], older.number);
    if (!pair) return null;
    const [from, to] = [pair.from.frame.number, pair.to.frame.number];
    return to === newer.number && (from === older.number || older === newer) ? null : [from, to];
  }

  #stateAt<State>(blending: Blending<State>, key: number, { from, to }: Pair, stamp: FrameStamp): State | null {
    return stateAt(blending, this.#read(key, from) as Sample<State>, this.#read(key, to) as Sample<State>, stamp);
  }

  #read(key: number, sample: Received): Received {
    if (sample.state || !sample.row) return sample;
    const [row, dictionary] = [sample.row, this.#dictionary];
    const definition = isSolid(key) && dictionary.name(wordOfKey(key));
    if (definition) sample.state = solidOfRow(row, definition);
    if (!isSolid(key) && !isHidden(row) && isReadable(row, dictionary)) sample.state = stateOfRow(row, dictionary);
    return sample;
  }

  #rowAt(key: number, number: number): Row | null {
    const track = this.#tracks.get(key) ?? [];
    const sample = track[indexUpTo(track, number)];
    return sample?.frame.number === number ? sample.row : null;
  }

  #apply(update: EntityUpdate, baseline: Row, frame: FrameStamp, before: FrameStamp | null): void {
    const { key, form, age } = update;
    const row = plus(baseline, update.row);
    this.#add(key, { frame, row: form === Form.Gone ? null : row, state: null, isStill: form === Form.Still });
    if (!before || form === Form.Alone || form === Form.Gone) return;
    const previous = form === Form.Still ? row : plus(guessPrevious(row, baseline.slice(), age), update.previous);
    this.#add(key, { frame: before, row: previous, state: null, isStill: false });
  }

  #add(key: number, sample: Received): void {
    const track = this.#tracks.get(key) ?? [];
    const at = indexUpTo(track, sample.frame.number);
    if (track[at]?.frame.number !== sample.frame.number) track.splice(at + 1, 0, sample);
    if (track.length === 1) this.#tracks.set(key, track);
  }

  #acknowledge(number: number): void {
    const { received } = this;
    const ahead = number - received.frame;
    if (ahead < 0) received.earlier |= 1 << (-ahead - 1);
    if (ahead <= 0) return;
    const shifted = ahead > ACKNOWLEDGED_FRAMES ? 0 : (2 * received.earlier + 1) << (ahead - 1);
    [received.frame, received.earlier] = [number, shifted & (2 ** ACKNOWLEDGED_FRAMES - 1)];
  }
}

/** The last sample up to a frame and the next, or the last two if there is no next. */
function around(track: Received[], number: number): Pair | null {
  const at = indexUpTo(track, number);
  const last = at < 0 ? undefined : track[at];
  if (!last || last.frame.number < number - EXPIRY_FRAMES) return null;
  if (at + 1 < track.length) return { from: last, to: track[at + 1] as Received };
  return { from: last.isStill || at === 0 ? last : (track[at - 1] as Received), to: last };
}

function indexUpTo(track: Received[], number: number): number {
  let at = track.length - 1;
  while (at >= 0 && (track[at] as Received).frame.number > number) at--;
  return at;
}
