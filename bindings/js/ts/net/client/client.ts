import { describe, HitregError, requireKeys } from "../../error.js";
import type { Rig, ShotHit, TriggerAction, Weapon, WeaponStatus } from "../../generated/types.js";
import type { Hitreg } from "../../types/api.js";
import type {
  Actor,
  ClientShot,
  FiredShot,
  FlyingProjectile,
  Game,
  GameClient,
  Input,
  Marker,
  MovingSolid,
  RosterEntry,
  Tracer,
} from "../../types/client.js";
import { requireTime, unlessRefused } from "../game.js";
import { toVec3 } from "../math.js";
import { type ActorState, actorOf } from "../packets/actor.js";
import { type Batch, writeBatch } from "../packets/batch.js";
import { isOtherVersion, Kind, Writer } from "../packets/bytes.js";
import { type Change, readChange, readWord, type StreamPiece, WORD_STREAM } from "../packets/changes.js";
import { commandOfRow, rowOfInput } from "../packets/command.js";
import { Dictionary } from "../packets/reliable.js";
import { readSnapshot, type Snapshot } from "../packets/snapshot.js";
import { readSupplement } from "../packets/supplement.js";
import { AnswerReceiver } from "./answer-receiver.js";
import { ChangeReceiver } from "./change-receiver.js";
import { type FullClaim, requireRay } from "./claim.js";
import { Clock } from "./clock.js";
import { HitPredictor } from "./hit-predictor.js";
import { Markers } from "./markers.js";
import { Outgoing } from "./outgoing.js";
import { Prediction } from "./prediction.js";
import { Replica } from "./replica.js";
import { Weapons } from "./weapons.js";

const INPUT_KEYS = ["forward", "right", "yawDegrees", "pitchDegrees", "buttons", "position"];

/** A player's end of the wire, for one connection: make a new one on joining again. */
export function createClient(hitreg: Hitreg, game: Game): GameClient {
  return new Client(hitreg, game);
}

/** What it has beyond `GameClient` is for the simulator, whose cheats are altered clients. */
export class Client implements GameClient {
  readonly #hitPredictor: HitPredictor;
  readonly #clock: Clock;
  readonly #replica: Replica;
  readonly #prediction: Prediction | undefined;
  readonly #dictionary = new Dictionary();
  readonly #markers = new Markers();
  readonly #outgoing = new Outgoing();
  readonly #changes = new ChangeReceiver();
  readonly #answers = new AnswerReceiver(this.#dictionary);
  readonly #weapons: Weapons;
  readonly #writer = new Writer();
  /** The player as the newest snapshot has them, and the last input since their last jump. */
  #self: ActorState | undefined;
  #input: Input | undefined;
  #connection = 0;
  /** The stamp of a snapshot that came before the player's own name did, or 0 for one of another version. */
  #unansweredMs: number | undefined;
  /** Those that have been down since the last command. */
  #buttons = 0;
  #status: WeaponStatus | null = null;
  /** Of the next shot. */
  sequence = 1;
  #nowMs = Number.NaN;
  /** Subtracted from each echo. An honest client has none. */
  fakedLatencyMs = 0;
  /** Told of each shot that the server has dealt with. */
  onClosed: ((sequence: number) => void) | undefined;
  /** Told of what the trigger is told. */
  onStatus: ((status: WeaponStatus | null) => void) | undefined;

  constructor(hitreg: Hitreg, game: Game) {
    this.#hitPredictor = new HitPredictor(hitreg, game);
    this.#weapons = new Weapons(hitreg, game);
    this.#clock = new Clock(this.#hitPredictor.config.interpolationDelayMs);
    this.#replica = new Replica(this.#dictionary, this.#hitPredictor.rigs, this.#clock.delayMs);
    this.#prediction = game.move && new Prediction(game.move);
  }

  get viewTimeMs(): number {
    return this.#clock.viewTimeMs;
  }

  get roundTripMs(): number {
    return this.#clock.roundTripMs;
  }

  receive(packet: Uint8Array | ArrayBuffer, nowMs: number): Marker[] | null {
    requireTime(nowMs);
    const snapshot = readSnapshot(packet);
    const sent = snapshot ?? readSupplement(packet);
    if (!sent && !this.#connection && isOtherVersion(packet, Kind.Snapshot)) this.#unansweredMs = 0;
    this.#connection ||= sent?.connection ?? 0;
    if (sent?.connection !== this.#connection) return null;
    for (const piece of sent.changes) this.#read(piece);
    if (!snapshot) return [];
    if (this.#replica.take(snapshot)) {
      const self = this.#replica.tracks.newest(snapshot.self);
      if (!self) this.#unansweredMs = snapshot.frame.timeMs;
      else if (this.#clock.note(snapshot.frame.timeMs, nowMs)) this.#follow(self, snapshot, nowMs);
    }
    return this.#answer(snapshot, nowMs);
  }

  update(nowMs: number, input: Input): Uint8Array<ArrayBuffer> | null {
    requireTime(nowMs);
    requireKeys("input", input, INPUT_KEYS);
    const [self, outgoing] = [this.#self, this.#outgoing];
    if (!self) return this.#greeting();
    const elapsedMs = Math.max(0, nowMs - this.#nowMs);
    [this.#nowMs, this.#input] = [this.#nowMs + elapsedMs, input];
    this.#clock.advance(this.#nowMs, this.#replica.frames);
    this.#markers.fade(this.#nowMs);
    this.#prediction?.ease(elapsedMs);
    this.#buttons |= input.buttons ?? 0;
    for (let due = outgoing.pass(elapsedMs); due > 0; due--) {
      const buttons = this.#buttons;
      // A teleport count is never 0, so the commands of a player who knows that they are dead move nobody.
      const row = rowOfInput(input, buttons, self.alive ? self.teleportCount : 0);
      this.#buttons = due > 1 ? (input.buttons ?? 0) : 0;
      outgoing.addCommand(row, buttons);
      this.#prediction?.step(outgoing.command, self.alive ? commandOfRow(row) : null);
    }
    const [{ command, commands }, echoMs] = [outgoing, this.#clock.echoMs() - this.fakedLatencyMs];
    return outgoing.takeBatch((shots) => this.#batch({ echoMs, command, commands, shots }));
  }

  fire(shot: ClientShot): FiredShot | null {
    let action = "wait" as TriggerAction;
    const claim = this.claim(shot, (weapon) => {
      action = this.#weapons.pull(weapon, this.sequence, this.#nowMs);
      return action !== "wait";
    });
    if (claim && action === "dryFire") this.send(claim, []);
    if (!claim || action !== "fire") return null;
    const recoil = this.weapon(claim.weapon)?.recoil && { recoil: this.#weapons.trigger.recoil() };
    return { sequence: claim.sequence, markers: this.send({ ...claim, ...recoil }), ...recoil };
  }

  /** The next shot's claim, with no target yet. A game's own mistake is thrown, since sent it would count against the player. */
  claim(shot: ClientShot, isReady = (_: string) => true): FullClaim | null {
    const { origin, direction, up, camera } = requireRay(shot);
    // One that was removed in play is still in the dictionary, and is no mistake.
    if (shot.weapon !== undefined && !this.weapon(shot.weapon) && !this.#dictionary.find(shot.weapon)) {
      throw new HitregError("notFound", `shot.weapon: the game has no weapon named ${describe(shot.weapon)}`);
    }
    const weapon = shot.weapon ?? this.#self?.weapon ?? null;
    if (!this.#self?.alive || weapon === null || !this.weapon(weapon) || !this.#dictionary.find(weapon)) return null;
    if (!isReady(weapon)) return null;
    const [sequence, viewTimeMs, clientTimeMs] = [this.sequence, this.viewTimeMs, this.#clock.takeFireTime()];
    this.sequence = (sequence + 1) % 2 ** this.#hitPredictor.config.sequenceBits;
    return { sequence, viewTimeMs, clientTimeMs, weapon, origin, direction, up, camera };
  }

  trace(claim: FullClaim): ShotHit[] {
    const [weapon, view] = [this.weapon(claim.weapon), this.#replica.at(claim.viewTimeMs)];
    return weapon ? this.#hitPredictor.trace(this.self() as Actor, weapon, claim, view) : [];
  }

  send(claim: FullClaim, hits = this.trace(claim)): Marker[] {
    const { up, camera } = claim;
    const weapon = this.#dictionary.find(claim.weapon);
    const target = this.#dictionary.find(claim.target ?? hits[0]?.target ?? null);
    const position = this.#prediction?.position(this.#outgoing.share());
    const hit = hits.find((one) => this.#dictionary.find(one.target) === target);
    const frames = hit?.position && this.#replica.sources(target, claim.viewTimeMs);
    const drawn = frames ? { frames, point: hit.position } : undefined;
    this.#outgoing.addShot({ ...claim, weapon, target, up, camera, position, drawn }, this.#input?.buttons ?? 0);
    return this.#markers.predict(claim.sequence, hits, this.#nowMs);
  }

  self(): Actor | null {
    const [self, input] = [this.#self, this.#input];
    if (!self) return null;
    const position = this.#prediction?.position(this.#outgoing.share()) ?? toVec3(input?.position ?? self.position);
    return actorOf(self, position, input?.yawDegrees ?? self.yawDegrees, input?.pitchDegrees ?? self.pitchDegrees);
  }

  others(): Actor[] {
    return this.#self ? this.#replica.others(this.viewTimeMs, this.#self.id) : [];
  }

  roster(): RosterEntry[] {
    return this.#replica.tracks.roster();
  }

  solids(): MovingSolid[] {
    return this.#self ? this.#replica.solids(this.viewTimeMs) : [];
  }

  projectiles(): FlyingProjectile[] {
    return this.#replica.paths.projectiles(this.viewTimeMs);
  }

  tracers(): Tracer[] {
    return this.#replica.paths.tracers(this.viewTimeMs);
  }

  weapon(name: string): Weapon | null {
    return this.#weapons.get(name) ?? null;
  }

  rig(name: string): Rig | null {
    return this.#hitPredictor.rigs.get(name) ?? null;
  }

  weaponStatus(): WeaponStatus | null {
    return this.#status?.weapon === this.#self?.weapon ? this.#status : null;
  }

  markers(): readonly Marker[] {
    return this.#markers.all();
  }

  dispose(): void {
    this.#hitPredictor.dispose();
    this.#weapons.trigger.dispose();
  }

  #batch(play: Pick<Batch, "echoMs" | "command" | "commands" | "shots">): Uint8Array<ArrayBuffer> {
    const [words, answers, changes] = [this.#dictionary.count, this.#answers.count, this.#changes.counts];
    const { received } = this.#replica.tracks;
    return writeBatch(this.#writer, { connection: this.#connection, words, answers, changes, received, ...play });
  }

  /** A client that cannot play yet still answers: for the rest of the names, or so that a server of another version can warn. */
  #greeting(): Uint8Array<ArrayBuffer> | null {
    const echoMs = this.#unansweredMs;
    this.#unansweredMs = undefined;
    return echoMs === undefined ? null : this.#batch({ echoMs, command: 0, commands: [], shots: [] });
  }

  #read(piece: StreamPiece): void {
    for (const line of this.#changes.take(piece)) {
      const change = piece.stream === WORD_STREAM ? null : readChange(line);
      if (piece.stream === WORD_STREAM) this.#dictionary.add(readWord(line));
      if (change) unlessRefused(() => this.#apply(change));
      this.#replica.invalidate();
    }
  }

  #apply(change: Change): void {
    const predictor = this.#hitPredictor;
    if (change.kind === "rig") {
      predictor.setRig(change.name, change.value);
    } else if (change.kind === "weapon") {
      this.#weapons.set(change.name, change.value);
      predictor.setWeapon(change.name, change.value);
    } else if (change.kind === "erasure") {
      predictor.eraseSolid(change.value.id);
    } else {
      predictor.configure(change.value);
      this.#clock.delayMs = this.#replica.frames.delayMs = predictor.config.interpolationDelayMs;
    }
  }

  #follow(self: ActorState, { command, motion, roundTripMs, status, swaps }: Snapshot, nowMs: number): void {
    if (!this.#self) {
      this.#nowMs = nowMs;
      this.#clock.advance(nowMs, this.#replica.frames);
    }
    if (self.teleportCount === this.#self?.teleportCount) {
      this.#prediction?.reconcile(command, motion);
    } else {
      this.#prediction?.jump(motion);
      this.#input = undefined;
      // It may be a respawn, which fills every weapon.
      this.#sync(null, nowMs);
    }
    [this.#self, this.#clock.roundTripMs] = [self, roundTripMs];
    this.#weapons.hold(self.weapon, swaps, nowMs - roundTripMs);
    if (status) this.#sync({ ...status, weapon: this.#dictionary.name(status.weapon) ?? "" }, nowMs);
  }

  #sync(status: WeaponStatus | null, nowMs: number): void {
    this.#weapons.trigger.sync(status, nowMs, this.roundTripMs);
    this.#status = status;
    this.onStatus?.(status);
  }

  #answer(snapshot: Snapshot, nowMs: number): Marker[] {
    return this.#answers.take(snapshot).flatMap(({ sequence, hit }) => {
      this.#outgoing.forget(sequence);
      if (hit) return this.#markers.confirm(sequence, hit, nowMs);
      this.onClosed?.(sequence);
      return this.#markers.close(sequence, nowMs);
    });
  }
}
