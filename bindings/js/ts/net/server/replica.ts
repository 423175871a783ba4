// What one client has been told of one entity, and its place in the snapshot that is being written.

import type { Writer } from "../packets/bytes.js";
import { Form, OLDEST_BASELINE, REFRESH_FRAMES } from "../packets/entities.js";
import { type Entity, Shown, type Update } from "./entity.js";
import type { Candidate } from "./priority.js";
import type { Viewer } from "./viewer.js";

const PHASE_URGENCY = 1000;
const NO_PHASE = -1;

/** It holds small numbers alone, so that a snapshot leaves the garbage collector nothing to keep. */
export class Replica {
  readonly entity: Entity;
  /** In this frame, and in the one before. */
  shown = Shown.Nothing;
  previous = Shown.Nothing;
  /** The newest frame that the client is known to have it from, or 0, and what that held. */
  acknowledgedAt = 0;
  acknowledged = Shown.Nothing;
  /** The frames in which it last changed, was last sent, and was last left out or sent without the frame before. */
  changedAt: number;
  sentAt: number;
  thinnedAt = -1;
  sentPhase = NO_PHASE;
  /** Its latest run of frames in sight. */
  seenFrom = -1;
  seenTo = -1;

  constructor(entity: Entity, frame: number) {
    this.entity = entity;
    this.changedAt = frame;
    this.sentAt = frame - 1;
  }

  follow(frame: number, shown: Shown): void {
    const { entity, shown: previous } = this;
    this.previous = previous;
    this.shown = shown;
    if (shown !== previous || (shown === Shown.Hidden ? entity.hiddenChangedAt : entity.changedAt) === frame)
      this.changedAt = frame;
    if (shown !== Shown.Whole) return;
    if (this.seenTo !== frame - 1) this.seenFrom = frame;
    this.seenTo = frame;
  }

  /** The client knows that it is still, and has heard so lately. */
  isSettled(frame: number): boolean {
    const { shown, acknowledgedAt, changedAt } = this;
    return shown !== Shown.Gone && acknowledgedAt > changedAt && frame - acknowledgedAt < REFRESH_FRAMES;
  }

  /** A brief one leaves out the frame before. */
  update(pieces: Writer, frame: number, isBrief: boolean): Update {
    const { entity, shown, previous, acknowledgedAt } = this;
    if (shown === Shown.Gone) return entity.update(pieces, Form.Gone, 0, this);
    const isNew = previous === Shown.Nothing || previous === Shown.Gone;
    const form = this.changedAt < frame ? Form.Still : isNew || isBrief ? Form.Alone : Form.WithPrevious;
    const age = acknowledgedAt > 0 && frame - acknowledgedAt <= OLDEST_BASELINE ? frame - acknowledgedAt : 0;
    return entity.update(pieces, form, age, this);
  }

  noteSent(frame: number): void {
    this.sentAt = frame;
    this.sentPhase = this.#phase();
  }

  /** For a snapshot that is short of room. */
  candidate(pieces: Writer, frame: number, viewer: Viewer, full: Update): Candidate {
    const { id, position } = this.entity;
    const away = this.shown === Shown.Whole && position ? viewer.remoteness(position) : Infinity;
    return {
      remoteness: id === viewer.id && this.shown !== Shown.Gone ? -1 : away,
      urgency: frame - this.sentAt + (this.#phase() === this.sentPhase ? 0 : PHASE_URGENCY),
      full,
      brief: () => this.update(pieces, frame, true),
      chosen: null,
    };
  }

  #phase(): number {
    if (this.shown === Shown.Whole) return this.entity.phase;
    return this.shown === Shown.Hidden ? 0 : NO_PHASE;
  }
}
