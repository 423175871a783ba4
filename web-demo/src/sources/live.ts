import type { Config, Hitreg, Id, LevelDef, Scene } from "hitreg";
import type { Actor } from "hitreg/client";
import { arena, createMatch, type Match, type SimulatedPlayer, type SimulatedPlayerDef } from "hitreg/simulator";
import { Quaternion, Vector3 } from "three";
import type { Value } from "../fields.js";
import { MatchLog, type Shot } from "../match-log.js";
import type { NamedLevel } from "../opening.js";
import { type Change, type Settings, WEAPONS } from "../settings.js";
import { RecentFrames } from "./recent-frames.js";
import type { Frame, PlayerReport, Source } from "./source.js";

const YOU = "You";
const UP = new Vector3(0, 1, 0);

/** One has a ping past the window and one cheats, so that there is something to explain. */
const BOTS: SimulatedPlayerDef[] = [
  { id: "Bot 1", network: { roundTripMs: 30 } },
  { id: "Bot 2", network: { roundTripMs: 90 }, weapon: "shotgun" },
  { id: "Bot 3", network: { roundTripMs: 160 }, weapon: "rocket" },
  { id: "Bot 4", network: { roundTripMs: 250 } },
  { id: "Laggy bot", network: { roundTripMs: 420 }, skill: 0.9, device: "mouse" },
  { id: "Cheating bot", cheat: "wallClip", skill: 0.1 },
];

export class LiveMatch implements Source {
  readonly title: string;
  readonly log = new MatchLog();
  readonly isRunning = true;
  readonly level: LevelDef;
  readonly config: Omit<Config, "seed">;
  readonly you: SimulatedPlayer;
  readonly notes: string[] = [];
  /** Called with each change in play, as it is made. */
  onChange = (_: Change): void => {};
  readonly #settings: Settings;
  #ticks = 0;
  readonly #match: Match;
  readonly #frames = new RecentFrames();

  constructor(hitreg: Hitreg, settings: Settings, given?: NamedLevel) {
    const [{ seed, preset, config, hideUnseen }, level] = [settings, given ?? { name: "the arena", def: arena() }];
    if (given) this.notes.push(`The address does not hold the level: send ${given.name} with it.`);
    this.#settings = { ...settings };
    const players = [{ id: YOU, skill: 0.6, device: "mouse", framesPerSecond: 120 } as const, ...BOTS];
    this.#match = createMatch(hitreg, {
      seed,
      preset,
      config,
      hideUnseen,
      level: level.def,
      weapons: WEAPONS,
      players,
      record: true,
    });
    [this.title, this.level] = [
      `A simulated match in ${level.name}, where one bot lags past the window and one cheats`,
      level.def,
    ];
    [this.config, this.you] = [this.#match.server.world.config(), this.#match.players[0] as SimulatedPlayer];
    this.#apply();
    this.#tick();
  }

  get startMs(): number {
    return (this.#frames.oldest as Frame).timeMs;
  }

  get endMs(): number {
    return this.#match.nowMs;
  }

  /** Those that have been made, or will be at the next tick. */
  get changes(): Change[] {
    return this.#settings.changes.filter(({ tick }) => tick <= this.#ticks);
  }

  /** It takes the place of any that the address had for later. */
  change(key: string, value: Value): void {
    this.#settings.changes = [...this.changes, { tick: this.#ticks, key, value }];
  }

  #apply(): void {
    const { ping, jitter, loss, cheat, weapon } = this.#settings;
    this.you.set({
      network: { roundTripMs: ping, jitterMs: jitter, loss: loss / 100 },
      cheat: cheat === "none" ? null : cheat,
    });
    this.#match.server.equip(YOU, weapon);
  }

  frameAt(timeMs: number): Frame | undefined {
    while (this.endMs + 1000 / this.config.tickRateHz <= timeMs + 0.5) this.#tick();
    return this.#frames.at(timeMs);
  }

  captureOf({ capture, verdict }: Shot): Uint8Array<ArrayBuffer> {
    return capture ?? this.#match.server.world.capture(verdict.shot);
  }

  framesBetween(fromMs: number, toMs: number): Frame[] {
    return this.#frames.between(fromMs, toMs);
  }

  reports(): PlayerReport[] {
    const { world } = this.#match.server;
    return this.#match.players.map(({ id }) => ({ id, record: world.exportRecord(id), findings: world.findings(id) }));
  }

  recording(): Uint8Array<ArrayBuffer> {
    return this.#match.server.world.recording();
  }

  dispose(): void {
    this.#match.dispose();
  }

  #tick(): void {
    const [match, { world }] = [this.#match, this.#match.server];
    for (const change of this.#settings.changes.filter(({ tick }) => tick === this.#ticks)) {
      Object.assign(this.#settings, { [change.key]: change.value });
      this.#apply();
      this.onChange(change);
    }
    this.#ticks++;
    const { shots, events } = match.run(1000 / this.config.tickRateHz);
    const arrived = shots.map(({ shooter, claim, verdict }) =>
      this.log.add({
        timeMs: match.nowMs,
        shooter,
        claimed: claim.target,
        verdict,
        isInFlight: verdict.status === "accepted" && WEAPONS[claim.weapon ?? ""]?.projectile !== undefined,
      }),
    );
    for (const shot of [...arrived, ...this.log.note(events)]) shot.capture = world.capture(shot.verdict.shot);
    this.log.trim();
    const self = this.you.client.self();
    const eye = self
      ? { ...self, position: new Vector3().fromArray(this.#rig(self).eye as number[]).add(self.position) }
      : undefined;
    const sights = new Map(match.players.map(({ id }) => [id, world.visibleTo(id)]));
    const visibleTo = (viewer: Id): Id[] | undefined => sights.get(viewer);
    this.#frames.add({ timeMs: match.nowMs, present: world.scene(), seen: this.#yourScreen(), eye, visibleTo });
  }

  #rig({ rig }: Actor): Match["game"]["rigs"][string] {
    return this.#match.game.rigs[rig] as Match["game"]["rigs"][string];
  }

  #yourScreen(): Scene {
    const toScenePlayer = (actor: Actor): Scene["players"][number] => {
      const rotation = new Quaternion().setFromAxisAngle(UP, (actor.yawDegrees * Math.PI) / 180);
      const hitboxes = this.#rig(actor).hitboxes.map((hitbox) => {
        const position = new Vector3()
          .fromArray(hitbox.position as number[])
          .applyQuaternion(rotation)
          .add(actor.position);
        return { ...hitbox, position, rotation };
      });
      return { id: actor.id, hitboxes };
    };
    return {
      players: this.you.client
        .others()
        .filter(({ alive }) => alive)
        .map(toScenePlayer),
      solids: [],
      projectiles: [],
    };
  }
}
