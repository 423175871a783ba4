// A match on a virtual clock: the package's own server and clients, with simulated connections between them.

import { HitregError, requireKeys, requireObject, wrongType } from "../error.js";
import type { Id, Vec3, Vec3Like, WorldEvent } from "../generated/types.js";
import { requireHitreg } from "../net/game.js";
import { createServer } from "../net/server/server.js";
import type { Hitreg } from "../types/api.js";
import type { Game, GameServer } from "../types/client.js";
import type { Match, MatchOptions, PlayedShot, SimulatedPlayerDef } from "../types/simulator.js";
import { arena, CHEST_HEIGHT, EYE_HEIGHT, RIFLE, SOLDIER } from "./arena.js";
import { Ground } from "./ground.js";
import { type Delivery, takeArrived } from "./network.js";
import { oneOf, within } from "./options.js";
import { Player } from "./player.js";
import { Random } from "./random.js";
import { above } from "./vectors.js";

export const SIMULATION_KEYS = ["seed", "level", "preset", "config", "record", "movement", "weapons", "hideUnseen"];
const MOST_PLAYERS = 256;
const RESPAWN_MS = 2000;
/** Time for a shot to be sent again and answered, beyond the connections' own delays. */
const SETTLING_MS = 1500;

type Played = ReturnType<Match["run"]>;

/** On Roblox, clients own their characters. */
export function usualMovement(preset: MatchOptions["preset"]): "client" | "server" {
  return preset === "roblox" ? "client" : "server";
}

export function createMatch(hitreg: Hitreg, options: MatchOptions): Match {
  requireHitreg(hitreg);
  requireKeys("options", options, [...SIMULATION_KEYS, "players"]);
  if (Object.hasOwn(options.level ?? {}, "dispose")) {
    throw new HitregError(
      "invalidValue",
      "options.level: must be the meshes and solids, not what createLevel made of them",
    );
  }
  const owned: { dispose(): void }[] = [];
  try {
    return new RunningMatch(hitreg, options, owned);
  } catch (error) {
    for (const thing of owned) thing.dispose();
    throw error;
  }
}

function weaponsOf({ weapons = { rifle: RIFLE } }: MatchOptions): Game["weapons"] {
  requireObject("options.weapons", weapons);
  const reloaded = Object.keys(weapons).find((name) => weapons[name]?.magazine !== undefined);
  if (reloaded === undefined) return weapons;
  throw new HitregError(
    "invalidValue",
    `options.weapons.${reloaded}.magazine: simulated players do not reload; leave it out`,
  );
}

class RunningMatch implements Match {
  nowMs = 0;
  readonly game: Game;
  readonly server: GameServer;
  readonly players: Player[] = [];
  readonly #owned: { dispose(): void }[];
  readonly #byId = new Map<Id, Player>();
  readonly #ground: Ground;
  readonly #tickMs: number;
  readonly #spawn = new Map<Player, () => Vec3Like>();
  /** The shots that may hit, by the world's number: where each came from, and how far back it looked. */
  readonly #inAir = new Map<number, { origin: Vec3; rewoundMs: number }>();
  #ticks = 0;
  #untilMs = 0;
  #mayFire = true;

  constructor(hitreg: Hitreg, options: MatchOptions, owned: { dispose(): void }[]) {
    const own = <T extends { dispose(): void }>(thing: T): T => owned[owned.push(thing) - 1] as T;
    const { seed = 1, level: def = arena(), preset, players } = options;
    if (!Array.isArray(players) || players.length > MOST_PLAYERS)
      throw wrongType("options.players", `a list of up to ${MOST_PLAYERS}`, players);
    const movement = oneOf("options.movement", options.movement ?? usualMovement(preset), ["server", "client"]);
    const random = new Random(within("options.seed", seed, 0, Number.MAX_SAFE_INTEGER));
    const level = own(hitreg.createLevel(def));
    const ground = new Ground(own(hitreg.createWorld({ level })));
    const game: Game = {
      ...{
        level,
        preset,
        record: options.record,
        hideUnseen: options.hideUnseen,
        config: { seed: random.next(), ...options.config, units: "meters", health: "core" },
      },
      ...{ rigs: { soldier: SOLDIER }, weapons: weaponsOf(options) },
      move: movement === "server" ? (motion, input, seconds) => ground.move(motion, input, seconds) : undefined,
    };
    [this.#owned, this.#ground, this.server] = [owned, ground, own(createServer(hitreg, game))];
    this.game = game;
    this.#tickMs = 1000 / this.server.world.config().tickRateHz;
    const points = ground.spawnPoints(def, 32, random.fork());
    for (const [index, playerDef] of players.entries()) {
      const [player, spawns] = [
        new Player({ hitreg, game, ground }, playerDef, index + 1, random.fork()),
        random.fork(),
      ];
      own(player);
      this.#spawn.set(player, () => playerDef.spawn ?? spawns.pick(points));
      this.#join(player, playerDef, Object.keys(game.weapons)[0]);
    }
  }

  run(durationMs: number): Played {
    const played: Played = { shots: [], events: [] };
    this.#untilMs += within("durationMs", durationMs, 0, 1e9);
    while ((this.#ticks + 1) * this.#tickMs <= this.#untilMs + 1e-6) this.#tick(played);
    return played;
  }

  finish(): Played {
    this.#mayFire = false;
    const delays = this.players.map(
      ({ connection: { network } }) =>
        network.roundTripMs + 2 * network.jitterMs + (network.stallsPerMinute && 2 * network.stallMs),
    );
    return this.run(Math.max(0, ...delays) + SETTLING_MS);
  }

  dispose(): void {
    for (const thing of this.#owned) thing.dispose();
  }

  #join(player: Player, { weapon }: SimulatedPlayerDef, usualWeapon: string | undefined): void {
    const def = {
      rig: "soldier",
      weapon: weapon ?? usualWeapon,
      maxAimStepDegrees: player.device === "touch" ? 180 : undefined,
    };
    this.server.join(player.id, def, { position: this.#spawn.get(player)?.() });
    this.players.push(player);
    this.#byId.set(player.id, player);
  }

  #tick(played: Played): void {
    const nowMs = ++this.#ticks * this.#tickMs;
    const arrivals: (Delivery & { from: Player })[] = [];
    for (const from of this.players) {
      from.runUntil(nowMs, this.#mayFire);
      for (const { atMs, packet } of takeArrived(from.connection.toServer, nowMs))
        arrivals.push({ atMs, packet, from });
      if (nowMs >= from.stats.diedMs + RESPAWN_MS) {
        this.server.respawn(from.id, { position: this.#spawn.get(from)?.() });
        from.stats.diedMs = Infinity;
      }
    }
    for (const arrival of arrivals.sort((a, b) => a.atMs - b.atMs)) this.#deliver(arrival, played.shots);
    const { events, packets } = this.server.tick(nowMs);
    this.nowMs = nowMs;
    for (const event of events) this.#note(event);
    played.events.push(...events);
    for (const { to, packet } of packets) {
      const connection = this.#byId.get(to)?.connection;
      connection?.send(connection.toClient, packet, nowMs);
    }
  }

  #deliver({ from, packet, atMs }: Delivery & { from: Player }, shots: PlayedShot[]): void {
    for (const { claim, verdict } of this.server.receive(from.id, packet, atMs) ?? []) {
      const { firedMs, seen } = from.stats.noteArrived(claim.sequence);
      from.stats.noteVerdict(verdict, this.#tickMs);
      shots.push({ shooter: from.id, claim, verdict, firedMs, receivedMs: atMs, seen });
      if (verdict.status === "rejected") continue;
      this.#inAir.set(verdict.shot, { origin: claim.origin as Vec3, rewoundMs: atMs - verdict.viewTimeMs });
      if (this.#inAir.size > 16 * MOST_PLAYERS) this.#inAir.delete(this.#inAir.keys().next().value as number);
    }
  }

  #note(event: WorldEvent): void {
    if (event.type === "warning") return;
    const stats = this.#byId.get("shooter" in event ? event.shooter : event.player)?.stats;
    const target = "target" in event ? this.#byId.get(event.target) : undefined;
    if (!stats) return;
    if (event.type === "verdict") stats.noteVerdict(event.verdict, this.#tickMs);
    if (event.type === "signal") stats.noteSignal(event.signal, event.suspicion);
    if (event.type === "standing") stats.noteStanding(event.standing);
    if (event.type === "kill") stats.tally.kills++;
    if (event.type === "kill" && target)
      [target.stats.diedMs, target.stats.tally.deaths] = [event.timeMs, target.tally.deaths + 1];
    const shot = event.type === "hit" && event.outcome === "damage" && this.#inAir.get(event.shot);
    if (!shot) return;
    stats.tally.hits++;
    stats.tally.rewoundMs += shot.rewoundMs;
    if (event.zone === "head") stats.tally.headshots++;
    const isOpen = (height: number): boolean =>
      !target?.position || this.#ground.sees(shot.origin, above(target.position, height));
    if (!isOpen(CHEST_HEIGHT) && !isOpen(EYE_HEIGHT)) stats.tally.behindCover++;
  }
}
