import type { Config, Hitreg, Id, LevelDef } from "hitreg";
import type { Watched } from "hitreg/colyseus";
import { MatchLog, type Shot } from "../match-log.js";
import { messageOf } from "../wording.js";
import { RecentFrames } from "./recent-frames.js";
import type { Server } from "./server.js";
import type { Frame, PlayerReport, Source } from "./source.js";

const POLL_MS = 100;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** A room that is being played in on a server. */
export class Room implements Source {
  title: string;
  readonly log = new MatchLog();
  readonly level: LevelDef;
  config: Omit<Config, "seed"> | undefined;
  isRunning = true;
  readonly isRemote = true;
  readonly #frames = new RecentFrames();
  /** With those who have left since the watching began. */
  readonly #reports = new Map<Id, PlayerReport>();
  #afterMs = 0;
  /** Whose sight the view last asked for. */
  #viewer: Id | undefined;

  static async open(hitreg: Hitreg, server: Server, id: string, onEnd: (why: string) => void): Promise<Room> {
    const room = new Room(hitreg, server, id, await server.level());
    while (!room.#frames.oldest) await room.#catchUp();
    room.#follow().catch((error) => onEnd(messageOf(error)));
    return room;
  }

  private constructor(
    readonly hitreg: Hitreg,
    readonly server: Server,
    readonly id: string,
    level: LevelDef,
  ) {
    [this.title, this.level] = [`Room ${id}, live`, level];
  }

  get startMs(): number {
    return this.#frames.oldest?.timeMs ?? 0;
  }

  get endMs(): number {
    return this.#afterMs;
  }

  frameAt(timeMs: number): Frame | undefined {
    return this.#frames.at(timeMs) ?? this.#frames.oldest;
  }

  captureOf({ capture }: Shot): Uint8Array<ArrayBuffer> {
    if (capture) return capture;
    throw new Error("The server was too busy to capture that shot.");
  }

  framesBetween(fromMs: number, toMs: number): Frame[] {
    return this.#frames.between(fromMs, toMs);
  }

  reports(): PlayerReport[] {
    return [...this.#reports.values()];
  }

  /** The server keeps the captures of flagged shots, even from before the watching began. */
  async fetchShot(number: number): Promise<Shot> {
    const capture = this.hitreg.finishCapture(
      await this.server.ask<string>(`/${encodeURIComponent(this.id)}/${number}`),
    );
    const { verdict, explanation } = this.hitreg.replay(capture);
    const { shooter, claimed, time, signals } = explanation;
    const [struck, flags] = [verdict.hits.map(({ target }) => target), signals.map(({ signal }) => signal)];
    const known = this.log.numbered(number) ?? {
      timeMs: time.receivedMs,
      shooter,
      claimed,
      verdict,
      struck,
      signals: flags,
    };
    return Object.assign(known, { capture });
  }

  dispose(): void {
    this.isRunning = false;
  }

  async #follow(): Promise<void> {
    try {
      while (this.isRunning) await this.#catchUp();
    } finally {
      [this.isRunning, this.title] = [false, `Room ${this.id}, no longer live`];
    }
  }

  async #catchUp(): Promise<void> {
    const query = new URLSearchParams({ afterMs: `${this.#afterMs}`, viewer: `${this.#viewer ?? ""}` });
    const asked = this.server.ask<Watched>(`/${encodeURIComponent(this.id)}?${query}`);
    const [{ config, ticks, players = [] }] = await Promise.all([asked, pause()]);
    [this.config, this.#viewer] = [config, undefined];
    for (const player of players) this.#reports.set(player.id, player);
    for (const { timeMs, scene, sights = [], shots, events, captures } of ticks) {
      for (const { shooter, target, verdict } of shots) {
        const text = captures[verdict.shot];
        const capture = text === undefined ? undefined : new TextEncoder().encode(text);
        this.log.add({ timeMs, shooter, claimed: target, verdict, capture });
      }
      this.log.note(events);
      const visibleTo = (viewer: Id): Id[] | undefined => {
        this.#viewer = viewer;
        return sights.find((sight) => sight.viewer === viewer)?.visible;
      };
      if (scene) this.#frames.add({ timeMs, present: scene, visibleTo });
      this.#afterMs = timeMs;
    }
    this.log.trim();
  }
}
