import { describe, HitregError, optionalFunction, requireKeys, requireObject } from "../../error.js";
import type {
  Claim,
  Config,
  FireOptions,
  Id,
  PlayerChange,
  PlayerDef,
  Vec3,
  Verdict,
  WorldEvent,
} from "../../generated/types.js";
import type { Hitreg, World } from "../../types/api.js";
import type { Actor, Game, GameServer, Place, ServerHooks } from "../../types/client.js";
import { createGameWorld, outlastsItsShot, requireTime, requireVector, unlessRefused } from "../game.js";
import { distance, studLength, toVec3, ZERO } from "../math.js";
import { type ActorState, actorOf, poseOf } from "../packets/actor.js";
import { type BatchShot, readBatch } from "../packets/batch.js";
import { isOtherVersion, Kind, Writer } from "../packets/bytes.js";
import { advance, type Command, idleCommand, rounded } from "../packets/command.js";
import { Broadcast } from "./broadcast.js";
import { Connection } from "./connection.js";
import { ClaimCorrector, type Misprediction } from "./correction.js";
import { Definitions } from "./definitions.js";
import { Exposure, type Spot } from "./exposure.js";
import { Flights, LONGEST_FLIGHT_MS } from "./flights.js";
import { PendingShots } from "./pending-shots.js";
import { firstStateOf, type Player, spotOf } from "./player.js";
import type { QueuedCommand } from "./playout.js";
import { SnapshotClock } from "./snapshot-clock.js";
import { Solids } from "./solids.js";
import { Trail } from "./trail.js";

const PLACE_KEYS = ["position", "velocity", "yawDegrees", "pitchDegrees", "stance", "animation", "emoting"];
/** Teleport counts go from 1 up to this, and round again. */
const MOST_TELEPORTS = 8191;

/** The server's end of the wire, with a new world. */
export function createServer(hitreg: Hitreg, game: Game, hooks: ServerHooks = {}): GameServer {
  return new Server(hitreg, game, hooks);
}

export class Server implements GameServer {
  readonly world: World;
  readonly #game: Game;
  readonly #hooks: ServerHooks;
  readonly #definitions: Definitions;
  readonly #config: Omit<Config, "seed">;
  readonly #corrector: ClaimCorrector;
  readonly #players = new Map<Id, Player>();
  readonly #shots = new PendingShots();
  readonly #solids: Solids;
  readonly #flights: Flights;
  readonly #snapshotClock: SnapshotClock;
  readonly #writer = new Writer();
  #broadcast: Broadcast | undefined;
  /** The first player to send a packet of another version, and whether that has been told. */
  #otherVersion: { id: Id; isTold: boolean } | undefined;
  #connections = 0;
  #teleports = 0;
  #ticks = 0;
  #nowMs = Number.NEGATIVE_INFINITY;

  constructor(hitreg: Hitreg, game: Game, hooks: ServerHooks, snapshotPhase?: number) {
    requireKeys("hooks", hooks, ["onCommand", "fireOptions"]);
    for (const [name, hook] of Object.entries(hooks)) optionalFunction(`hooks.${name}`, hook);
    const world = createGameWorld(hitreg, game);
    this.#definitions = new Definitions(world, game);
    this.#corrector = new ClaimCorrector(hitreg, world, game.level, this.#definitions.weapons);
    [this.#solids, this.#flights] = [new Solids(world), new Flights(world, this.#definitions.weapons)];
    [this.world, this.#game, this.#hooks, this.#config] = [world, game, hooks, this.#definitions.config];
    this.#snapshotClock = new SnapshotClock(this.#config, snapshotPhase);
  }

  join(id: Id, def: PlayerDef, place: Place): void {
    this.world.addPlayer(id, def);
    const state = firstStateOf(id, def);
    if (!this.#broadcast?.acceptsJoins(this.#players.size))
      this.#broadcast = new Broadcast(this.#definitions, this.#game.hideUnseen ?? false);
    const connection = def.npc ? null : new Connection(++this.#connections, this.#broadcast);
    this.#players.set(id, {
      state,
      velocity: ZERO,
      connection,
      swaps: 0,
      aliveMs: this.#nowMs,
      exposure: null,
      trail: new Trail(this.#config),
      shown: null,
      hasLeft: false,
    });
    try {
      if (!this.teleport(id, place))
        throw new HitregError("invalidValue", "place: needs finite numbers, and a position within the limits");
    } catch (error) {
      this.leave(id);
      throw error;
    }
  }

  leave(id: Id): void {
    this.world.removePlayer(id);
    const player = this.#players.get(id);
    if (player) player.hasLeft = true;
    this.#players.delete(id);
  }

  updatePlayer(id: Id, change: PlayerChange): void {
    const player = this.#player(id);
    const { state } = player;
    this.world.updatePlayer(id, change);
    if (change.team !== undefined) state.team = change.team;
    state.scale = change.scale ?? state.scale;
    if (!change.rig) return;
    Object.assign(state, { rig: change.rig, stance: null, animation: null });
    this.#expose(player, null);
    player.trail.clear();
    this.#restart(player);
  }

  equip(id: Id, weapon: string | null): void {
    const player = this.#player(id);
    this.world.equip(id, weapon);
    if (weapon !== player.state.weapon) player.swaps++;
    player.state.weapon = weapon;
  }

  place(id: Id, place: Place): boolean {
    return this.#put("setPose", this.#player(id), place);
  }

  teleport(id: Id, place: Place): boolean {
    return this.#put("teleport", this.#player(id), place);
  }

  respawn(id: Id, place: Place): boolean {
    return this.#put("respawn", this.#player(id), place);
  }

  actor(id: Id): Actor {
    const { state, shown } = this.#player(id);
    const [{ alive, health }, { position, stance }] = [this.world.player(id), shown ?? state];
    return { ...actorOf(state, { ...position }, state.yawDegrees, state.pitchDegrees), stance, alive, health };
  }

  receive(id: Id, packet: Uint8Array | ArrayBuffer, nowMs: number): { claim: Claim; verdict: Verdict }[] | null {
    requireTime(nowMs);
    const player = this.#players.get(id);
    const [connection, batch] = [player?.connection, readBatch(packet)];
    if (connection && !batch && !this.#otherVersion && isOtherVersion(packet, Kind.Batch))
      this.#otherVersion = { id, isTold: false };
    if (!player || !connection || batch?.connection !== connection.number) return null;
    connection.take(batch, nowMs);
    this.world.setLatency(id, connection.roundTrip.value);
    connection.playout.add(batch.command, batch.commands, nowMs);
    const judged = [];
    for (const shot of batch.shots) {
      // Every shot is closed after the same wait, by which a deferred one is settled, so its timing tells nothing.
      const claimed = connection.claim(shot, this.#ticks + this.#config.maxDeferralTicks + 2);
      if (!claimed) continue;
      if (shot.command > 0) this.#play(player, shot.command);
      const claim = this.#correct(player, claimed, shot, nowMs);
      const verdict = this.#fire(player, claim, nowMs);
      const mayHit = verdict.hits.length > 0 || verdict.status === "deferred" || this.#mayHitLater(claim, verdict);
      if (mayHit) this.#shots.add(verdict.shot, connection, claim.sequence, nowMs + LONGEST_FLIGHT_MS);
      judged.push({ claim, verdict });
    }
    return judged;
  }

  tick(nowMs: number): ReturnType<GameServer["tick"]> {
    requireTime(nowMs);
    // A time that has gone back is the world's to refuse, before any command is played.
    if (nowMs < this.#nowMs) this.world.tick(nowMs);
    const elapsedMs = this.#ticks === 0 ? 0 : nowMs - this.#nowMs;
    for (const player of this.#players.values()) {
      player.connection?.playout.pass(elapsedMs);
      this.#play(player);
      if (!player.exposure || player.hasLeft) continue;
      while (player.connection?.playout.takeIdleStep()) this.#applyCommand(player, idleCommand(player.state));
      const current = spotOf(player);
      const shown = player.exposure.step(current, nowMs);
      this.#expose(player, shown === current ? null : shown);
      player.trail.add(player.shown ?? player.state, nowMs);
    }
    const events = this.world.tick(nowMs);
    [this.#nowMs, this.#ticks] = [nowMs, this.#ticks + 1];
    this.#shots.report(events, nowMs);
    this.#flights.noteTick(events, nowMs);
    this.#warnOfVersion(events, nowMs);
    for (const { connection } of this.#players.values()) connection?.close(this.#ticks);
    return { events, packets: this.#snapshotClock.takeTurn(nowMs, elapsedMs) ? this.#snapshots(nowMs) : [] };
  }

  dispose(): void {
    this.world.dispose();
    this.#corrector.dispose();
  }

  /** Half of what an origin may be off by, in world units. The server's own record may be off by as much. */
  #tolerance(): number {
    return 0.5 * this.#config.originToleranceStuds * studLength(this.#config.units);
  }

  #warnOfVersion(events: WorldEvent[], timeMs: number): void {
    if (!this.#otherVersion || this.#otherVersion.isTold) return;
    this.#otherVersion.isTold = true;
    const message = `Player ${describe(this.#otherVersion.id)} sent a packet of another version, which was refused. Build the server and its clients from one release of hitreg.`;
    events.push({ type: "warning", timeMs, warning: "otherVersion", message });
  }

  #correct(player: Player, claimed: Claim, sent: BatchShot, nowMs: number): Claim {
    const [{ id }, direction] = [player.state, this.#aimAsDrawn(player, claimed, sent)];
    const shot = direction ? { ...sent, direction } : sent;
    const claim = direction ? this.#corrector.turn(id, claimed, shot) : claimed;
    return this.#corrector.correct(id, claim, shot, this.#misprediction(player, shot, nowMs));
  }

  /** The direction that does among the true players what the shot did among those that the client drew, if that differs. */
  #aimAsDrawn({ state, connection }: Player, { target }: Claim, sent: BatchShot): Vec3 | null {
    if (!connection || target === undefined) return null;
    const [turned, stud] = [connection.aimAtTrueTarget(sent), studLength(this.#config.units)];
    const shot = turned ? { ...sent, direction: turned } : sent;
    const isInexact = (id: Id): boolean => connection.isInexact(id);
    return unlessRefused(() => this.#corrector.aimPastBystander(state.id, target, shot, stud, isInexact)) ?? turned;
  }

  #misprediction(player: Player, shot: BatchShot, nowMs: number): Misprediction | undefined {
    const [{ state, trail, exposure, connection }, drawn] = [player, shot.position];
    if (!drawn || !exposure || !connection) return undefined;
    if (distance(drawn, state.position) <= this.#tolerance()) return undefined;
    const truth = trail.nearest(drawn, state, trail.startMs(shot.viewTimeMs, connection.roundTrip.value, nowMs));
    return distance(drawn, truth) > this.#tolerance() ? { drawn, truth } : undefined;
  }

  #fire(player: Player, claim: Claim, nowMs: number): Verdict {
    const { id } = player.state;
    const options: FireOptions = { ...this.#hooks.fireOptions?.(id, claim), receivedMs: nowMs };
    const overdue = player.exposure?.overdue(nowMs);
    if (!player.hasLeft) this.#expose(player, overdue ?? null);
    const { weapon } = player.state;
    if (this.#flights.leavesTracers(weapon)) options.impacts = true;
    const verdict = this.world.fire(id, claim, options);
    this.#flights.noteShot(id, weapon, claim, verdict);
    if (verdict.status !== "rejected" && !overdue) player.exposure?.noteShot(spotOf(player, nowMs));
    return verdict;
  }

  /** Has the world hold a player at a spot that they have passed, or else where they are. */
  #expose(player: Player, spot: Spot | null): void {
    if (!spot && !player.shown) return;
    player.shown = spot && { ...player.state, position: spot.position, stance: spot.stance };
    if (player.shown && spot?.stance !== player.state.stance) player.shown.animation = null;
    this.world.setPose(player.state.id, poseOf(player.shown ?? player.state));
  }

  #restart(player: Player): void {
    if (this.#game.move && player.connection) player.exposure = new Exposure(spotOf(player), () => this.#tolerance());
  }

  #mayHitLater({ weapon }: Claim, { status }: Verdict): boolean {
    const named = weapon === undefined ? undefined : this.#definitions.weapons.get(weapon);
    return status === "accepted" && (!named || outlastsItsShot(named));
  }

  #snapshots(nowMs: number): { to: Id; packet: Uint8Array<ArrayBuffer> }[] {
    this.world.markSent();
    const [states, packets]: [ActorState[], { to: Id; packet: Uint8Array<ArrayBuffer> }[]] = [[], []];
    for (const player of this.#players.values()) {
      ({ alive: player.state.alive, health: player.state.health } = this.world.player(player.state.id));
      if (player.state.alive) player.aliveMs = nowMs;
      const { state, shown } = player;
      states.push(
        shown ? { ...state, position: shown.position, stance: shown.stance, animation: shown.animation } : state,
      );
      player.exposure?.noteSnapshot(nowMs);
    }
    const state = { timeMs: nowMs, players: states, solids: this.#solids.states(), flights: this.#flights.take() };
    const send = (to: Id, packet: Uint8Array<ArrayBuffer>): void => void packets.push({ to, packet });
    for (const player of this.#players.values())
      player.connection?.write(this.#writer, this.world, state, player, send);
    return packets;
  }

  #play(player: Player, upTo?: number): void {
    for (let next = player.connection?.playout.next(upTo); next; next = player.connection?.playout.next(upTo)) {
      this.#playOne(player, next);
      this.#hooks.onCommand?.(player.state.id, next.command.input);
      if (player.hasLeft) return;
    }
  }

  #playOne(player: Player, { command, isPaid }: QueuedCommand): void {
    const { state } = player;
    // A command from before a teleport steers nobody. Its time still passes, or a client could put off a fall or a push.
    const isOutdated = command.teleportCount !== state.teleportCount;
    if (!isOutdated && (isPaid || !this.#game.move)) this.#applyCommand(player, command);
    else if (isPaid && player.exposure && state.alive) this.#applyCommand(player, idleCommand(state));
  }

  /** The newly dead still move, since the shots that they fired in life come with the steps that led to them. */
  #applyCommand(player: Player, command: Command): void {
    const [{ state }, { move }] = [player, this.#game];
    if (!state.alive && this.#nowMs - player.aliveMs > this.#config.tradeWindowMs) return;
    const motion = move && advance(move, { position: state.position, velocity: player.velocity }, command);
    const position = motion?.position ?? command.position ?? state.position;
    const { yawDegrees, pitchDegrees } = command.input;
    if (!this.world.setPose(state.id, poseOf(actorOf(state, position, yawDegrees, pitchDegrees)))) return;
    state.position = position;
    state.yawDegrees = yawDegrees;
    state.pitchDegrees = pitchDegrees;
    [player.velocity, player.shown] = [motion?.velocity ?? ZERO, null];
  }

  #put(how: "setPose" | "teleport" | "respawn", player: Player, place: Place): boolean {
    requireKeys("place", place, PLACE_KEYS);
    const { position = player.state.position, velocity = how === "setPose" ? player.velocity : ZERO, ...look } = place;
    requireObject("place.position", position);
    const moving = rounded(requireVector("place.velocity", velocity));
    const given = Object.fromEntries(Object.entries(look).filter(([, value]) => value !== undefined));
    const next = { ...player.state, ...given, position: rounded(toVec3(position)) };
    if (!this.world[how](next.id, poseOf(next))) return false;
    if (how === "respawn") player.trail.clear();
    Object.assign(player.state, next, place.animation && { animation: structuredClone(place.animation) });
    [player.velocity, player.shown] = [moving, null];
    if (how !== "setPose") {
      player.state.teleportCount = 1 + (this.#teleports++ % MOST_TELEPORTS);
      this.#restart(player);
    }
    if (how === "respawn") player.state.alive = true;
    return true;
  }

  #player(id: Id): Player {
    const player = this.#players.get(id);
    if (!player) throw new HitregError("notFound", `id: no player ${describe(id)} has joined`);
    return player;
  }
}
