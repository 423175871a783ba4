// One player's machine: a real client, its frame loop, its own clock, and whoever is at the controls.

import { requireKeys } from "../error.js";
import type { Id, Vec3, Weapon } from "../generated/types.js";
import type { FullClaim } from "../net/client/claim.js";
import { Client } from "../net/client/client.js";
import { facing, toVec3, ZERO } from "../net/math.js";
import type { Hitreg, Trigger } from "../types/api.js";
import type { Game, Input, Marker } from "../types/client.js";
import type {
  CheatName,
  Device,
  Intent,
  Pilot,
  Sight,
  SimulatedPlayer,
  SimulatedPlayerDef,
} from "../types/simulator.js";
import { Bot } from "./bot.js";
import { CHEATS, CHEATS_BY_NAME, type Cheat, type CheatContext } from "./cheats.js";
import type { Ground } from "./ground.js";
import { Connection, changedNetwork, takeArrived, USUAL_NETWORK } from "./network.js";
import { checkedPilot, oneOf, within } from "./options.js";
import { OwnMovement } from "./own-movement.js";
import type { Random } from "./random.js";
import { Stats } from "./stats.js";
import { above, along } from "./vectors.js";

const KEYS = [
  "id",
  "network",
  "framesPerSecond",
  "device",
  "skill",
  "movementLateMs",
  "cheat",
  "pilot",
  "weapon",
  "spawn",
];
const DEVICES: Device[] = ["mouse", "pad", "touch"];

interface Environment {
  hitreg: Hitreg;
  game: Game;
  ground: Ground;
}

export class Player implements SimulatedPlayer {
  readonly id: Id;
  readonly client: Client;
  readonly connection: Connection;
  readonly stats = new Stats();
  readonly device: Device;
  /** Where they are on their own screen. */
  position: Vec3 | undefined;
  onShot: ((claim: FullClaim, markers: Marker[]) => void) | undefined;
  readonly #environment: Environment;
  readonly #random: Random;
  readonly #bot: Pilot;
  readonly #frameMs: number;
  readonly #ownMovement: OwnMovement | undefined;
  /** Their clock shares no epoch with the server's, and runs a little off. */
  readonly #clock: { offsetMs: number; rate: number };
  readonly #pull = { yawDegrees: 0, pitchDegrees: 0 };
  /** As the trigger has them, but for a cheat's changes. */
  #weapons = new Map<string, Weapon>();
  #pilot: Pilot;
  #cheat: Cheat = {};
  #lastHit: FullClaim | undefined;
  #input: Input = {};
  #lastFrameMs = 0;
  #nextFrameMs: number;
  #trigger: Trigger;

  constructor(environment: Environment, def: SimulatedPlayerDef, usualId: number, random: Random) {
    requireKeys("player", def, KEYS);
    const [rate, device, skill, lateMs] = [
      random.pick([30, 60, 60, 120, 144, 240]),
      random.pick(DEVICES),
      random.next(),
      random.between(0, 100),
    ];
    [this.id, this.#environment, this.#random] = [def.id ?? usualId, environment, random];
    this.device = oneOf("player.device", def.device ?? device, DEVICES);
    this.#frameMs = 1000 / within("player.framesPerSecond", def.framesPerSecond ?? rate, 30, 240);
    this.#nextFrameMs = random.between(1, this.#frameMs);
    this.#clock = { offsetMs: random.between(-1e6, 1e6), rate: 1 + random.between(-1e-4, 1e-4) };
    this.connection = new Connection(changedNetwork(USUAL_NETWORK, def.network ?? {}), random.fork());
    const bot = new Bot(
      environment.ground,
      this.device,
      within("player.skill", def.skill ?? skill, 0, 1),
      random.fork(),
    );
    this.#bot = (sight) => bot.think(sight, this.#cheat.seesThroughWalls);
    this.#pilot = def.pilot ? checkedPilot(def.pilot) : this.#bot;
    const ownMovement = new OwnMovement(
      environment.ground,
      within("player.movementLateMs", def.movementLateMs ?? lateMs, 0, 100),
    );
    this.#ownMovement = environment.game.move ? undefined : ownMovement;
    this.#cheat = cheatNamed(def.cheat);
    this.client = new Client(environment.hitreg, environment.game);
    this.#trigger = this.#createTrigger(this.#cheat);
    this.client.onStatus = (status) => this.#trigger.sync(status, this.#nextFrameMs, this.client.roundTripMs);
  }

  get tally(): SimulatedPlayer["tally"] {
    return this.stats.tally;
  }

  set(change: Parameters<SimulatedPlayer["set"]>[0]): void {
    requireKeys("change", change, ["network", "cheat", "pilot"]);
    const cheat = change.cheat === undefined ? this.#cheat : cheatNamed(change.cheat);
    const pilot = change.pilot ? checkedPilot(change.pilot) : change.pilot === null ? this.#bot : this.#pilot;
    this.connection.network = changedNetwork(this.connection.network, change.network ?? {});
    if (cheat.rateMultiplier !== this.#cheat.rateMultiplier) {
      this.#trigger.dispose();
      this.#trigger = this.#createTrigger(cheat);
    }
    [this.#cheat, this.#pilot] = [cheat, pilot];
  }

  dispose(): void {
    this.client.dispose();
    this.#trigger.dispose();
  }

  /** Draws the frames that fall due up to a time. */
  runUntil(untilMs: number, mayFire: boolean): void {
    while (this.#nextFrameMs <= untilMs) {
      const nowMs = this.#nextFrameMs;
      this.#frame(nowMs, (nowMs - this.#lastFrameMs) / 1000, mayFire);
      [this.#lastFrameMs, this.#nextFrameMs] = [nowMs, nowMs + this.#frameMs * this.#random.between(0.9, 1.1)];
    }
  }

  #frame(nowMs: number, seconds: number, mayFire: boolean): void {
    const [{ client, connection }, own] = [this, this.#ownMovement];
    for (const { atMs, packet } of takeArrived(connection.toClient, nowMs))
      this.stats.noteAnswers(client.receive(packet, this.#localMs(atMs)) ?? []);
    const known = own && client.self();
    let pretended: Vec3 | undefined;
    if (known) {
      const position = own.step(known.position, this.#input, nowMs, seconds * (this.#cheat.speedMultiplier ?? 1));
      pretended = this.#cheat.displace?.(
        position,
        client.others().filter(({ alive }) => alive),
        nowMs,
      );
      this.#input = { ...this.#input, position: pretended ? own.misreport(pretended) : position };
    }
    client.fakedLatencyMs = this.#cheat.fakedLatencyMs ?? 0;
    const packet = client.update(this.#localMs(nowMs), this.#input);
    if (packet) connection.send(connection.toServer, packet, nowMs);
    const self = client.self();
    if (self && own) self.position = pretended ?? own.motion.position;
    this.position = self?.position;
    if (self?.alive) {
      const eye = above(self.position, toVec3(client.rig(self.rig)?.eye ?? ZERO).y);
      const others = client.others().filter(({ team }) => team === null || team !== self.team);
      this.#play({ nowMs, seconds, self, eye, others }, mayFire);
    } else {
      this.#input = { ...this.#input, forward: 0, right: 0 };
    }
  }

  #play(sight: Sight, mayFire: boolean): void {
    const [{ hitreg, ground }, cheat] = [this.#environment, this.#cheat];
    const weapon = this.#weapon(sight.self.weapon) as Weapon;
    const context = {
      hitreg,
      ground,
      client: this.client,
      weapon,
      sight,
      lastHit: this.#lastHit,
      pull: this.#pull,
      random: this.#random,
    };
    const own = this.#pilot(sight);
    const intent = (weapon && cheat.steer?.(own, context)) || own;
    const { forward, right, yawDegrees, pitchDegrees } = intent;
    this.#input = { forward, right, yawDegrees, pitchDegrees };
    if (!mayFire || !weapon || !intent.fire) return;
    const action = this.#trigger.pull(
      { weapon: sight.self.weapon as string, sequence: this.client.sequence },
      sight.nowMs,
    );
    if (action !== "wait") this.#fire(intent, context, action === "dryFire");
  }

  #fire({ yawDegrees = 0, pitchDegrees = 0 }: Intent, context: CheatContext, isDry: boolean): void {
    const [direction, offset] = [facing(yawDegrees, pitchDegrees), toVec3(context.weapon.muzzleOffset ?? [0, 0, 0])];
    const [right, up] = [facing(yawDegrees - 90, 0), facing(yawDegrees, pitchDegrees + 90)];
    const origin = along(along(along(context.sight.eye, right, offset.x), up, offset.y), direction, -offset.z);
    const honest = this.client.claim({ origin, direction }) as FullClaim;
    if (isDry) return void this.client.send(honest, []);
    if (context.weapon.recoil) honest.recoil = this.#trigger.recoil();
    for (const claim of this.#cheat.forge?.(honest, context) ?? [honest]) {
      const markers = this.client.send(claim);
      this.stats.noteFired(claim.sequence, context.sight.nowMs, markers);
      this.onShot?.(claim, markers);
      if (markers.length > 0 && claim === honest) this.#lastHit = claim;
    }
  }

  #createTrigger(cheat: Cheat): Trigger {
    const { hitreg, game } = this.#environment;
    this.#weapons = new Map(Object.entries(game.weapons));
    return hitreg.createTrigger(Object.fromEntries([...this.#weapons].map(([name, it]) => [name, altered(it, cheat)])));
  }

  /** As the server now has it. The trigger is told of a change. */
  #weapon(name: string | null): Weapon | null {
    const weapon = name === null ? null : this.client.weapon(name);
    if (name === null || !weapon || weapon === this.#weapons.get(name)) return weapon;
    this.#weapons.set(name, weapon);
    this.#trigger.setWeapon(name, altered(weapon, this.#cheat));
    return weapon;
  }

  #localMs(nowMs: number): number {
    return this.#clock.offsetMs + nowMs * this.#clock.rate;
  }
}

function altered(weapon: Weapon, { rateMultiplier = 1 }: Cheat): Weapon {
  return { ...weapon, cooldownMs: weapon.cooldownMs / rateMultiplier, swapMs: weapon.swapMs ?? weapon.cooldownMs };
}

function cheatNamed(name: CheatName | null | undefined): Cheat {
  return name === null || name === undefined ? {} : CHEATS_BY_NAME[oneOf("cheat", name, CHEATS)];
}
