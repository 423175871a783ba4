import { requireBoolean, requireKeys, requireNumber, requireObject } from "./error.js";
import { Abi, type Call, LatencyAt, MoveFlagCode, SettingAt, SolidMoveAt, TimeAt, WordAt } from "./generated/abi.js";
import type { World } from "./types/api.js";
import type { Id, PlayerDef, Pose, Rig, Solid, Transform, Weapon } from "./types/definitions.js";
import type { Claim, FireOptions, Hit, Impact, PlayerState, RayQuery, Verdict, WorldEvent } from "./types/shots.js";
import type { Wasm } from "./wasm.js";
import { type Label, Names, type PlayerEntry, type RigNames } from "./wire/names.js";
import { plain } from "./wire/plain.js";
import { writePose, writeQuery, writeShot } from "./wire/requests.js";
import { readEvents, readHit, readImpact, readPlayerState, readVerdict } from "./wire/results.js";
import { writeQuat, writeVec3 } from "./wire/vectors.js";

/** Each method converts its arguments, calls the core, and converts back. */
export class WorldInstance implements World {
  readonly #wasm: Wasm;
  readonly #handle: number;
  readonly #names: Names;
  #disposed = false;

  constructor(wasm: Wasm, handle: number, labels: readonly Label[]) {
    this.#wasm = wasm;
    this.#handle = handle;
    this.#names = new Names(labels);
  }

  addRig(name: string, rig: Rig): void {
    const copy = plain("rig", rig);
    this.#define(this.#wasm.calls.hitreg_add_rig, plain("name", name), copy);
    const names = { hitboxes: copy.hitboxes.map(({ name, zone }) => ({ name, zone })), stances: new Map() };
    this.#names.rigs.push(names);
    this.#names.rigsByName.set(name, names);
  }

  addWeapon(name: string, weapon: Weapon): void {
    this.#define(this.#wasm.calls.hitreg_add_weapon, plain("name", name), plain("weapon", weapon));
    this.#names.weaponNumbers.set(name, this.#names.weapons.push(name) - 1);
  }

  addPlayer(id: Id, def: PlayerDef): void {
    const copy = plain("player", def);
    this.#define(this.#wasm.calls.hitreg_add_player, plain("id", id), copy);
    const rig = this.#names.rigsByName.get(copy.rig) as RigNames;
    this.#names.players.add({ id, handle: this.#wasm.outputWord(), rig });
  }

  removePlayer(id: Id): void {
    const player = this.#names.players.require(id);
    this.#callOn(this.#wasm.calls.hitreg_remove_player, player.handle);
    this.#names.players.remove(player);
  }

  equip(id: Id, weapon: string | null): void {
    if (weapon !== null) this.#define(this.#wasm.calls.hitreg_find_weapon, plain("weapon", weapon));
    this.#set(this.#wasm.calls.hitreg_equip, id, weapon === null ? Abi.none : this.#wasm.outputWord());
  }

  setLatency(id: Id, roundTripMs: number): void {
    const { view, input, calls } = this.#wasm;
    view.setUint32(input + LatencyAt.player, this.#names.players.require(id).handle, true);
    view.setFloat64(input + LatencyAt.roundTripMs, requireNumber("roundTripMs", roundTripMs), true);
    this.#call(calls.hitreg_set_latency, LatencyAt.end);
  }

  setShield(id: Id, on: boolean): void {
    this.#set(this.#wasm.calls.hitreg_set_shield, id, Number(requireBoolean("on", on)));
  }

  setRelevant(id: Id, relevant: boolean): void {
    this.#set(this.#wasm.calls.hitreg_set_relevant, id, Number(requireBoolean("relevant", relevant)));
  }

  kill(id: Id): void {
    this.#callOn(this.#wasm.calls.hitreg_kill, this.#names.players.require(id).handle);
  }

  setPose(id: Id, pose: Pose): boolean {
    return this.#place(this.#wasm.calls.hitreg_set_pose, id, pose);
  }

  teleport(id: Id, pose: Pose): boolean {
    return this.#place(this.#wasm.calls.hitreg_teleport, id, pose);
  }

  respawn(id: Id, pose: Pose): boolean {
    return this.#place(this.#wasm.calls.hitreg_respawn, id, pose);
  }

  addSolid(id: Id, solid: Solid): void {
    const copy = plain("solid", solid);
    this.#define(this.#wasm.calls.hitreg_add_solid, plain("id", id), copy);
    this.#names.solids.add({ id, handle: this.#wasm.outputWord(), material: copy.material ?? undefined });
  }

  moveSolid(id: Id, to: Transform): void {
    requireKeys("to", to, ["position", "rotation"]);
    const { view, floats, input, calls } = this.#wasm;
    const flags =
      (to.position === undefined ? 0 : MoveFlagCode.position) | (to.rotation === undefined ? 0 : MoveFlagCode.rotation);
    view.setUint32(input + SolidMoveAt.solid, this.#names.solids.require(id).handle, true);
    view.setUint32(input + SolidMoveAt.flags, flags, true);
    writeVec3(floats, input + SolidMoveAt.position, to.position);
    writeQuat(floats, input + SolidMoveAt.rotation, to.rotation);
    this.#call(calls.hitreg_move_solid, SolidMoveAt.end);
  }

  removeSolid(id: Id): void {
    const solid = this.#names.solids.require(id);
    this.#callOn(this.#wasm.calls.hitreg_remove_solid, solid.handle);
    this.#names.solids.remove(solid);
  }

  tick(nowMs: number): WorldEvent[] {
    const wasm = this.#wasm;
    wasm.view.setFloat64(wasm.input + TimeAt.ms, requireNumber("nowMs", nowMs), true);
    const length = this.#call(wasm.calls.hitreg_tick, TimeAt.end);
    return readEvents(wasm.view, wasm.output(), length, this.#names, nowMs + 0);
  }

  markSent(): void {
    this.#call(this.#wasm.calls.hitreg_mark_sent, 0);
  }

  fire(shooter: Id, claim: Claim, options?: FireOptions): Verdict {
    const wasm = this.#wasm;
    this.#call(wasm.calls.hitreg_fire, writeShot(wasm, this.#names, shooter, claim, options));
    return readVerdict(wasm.view, wasm.output(), this.#names);
  }

  hitTest(query: RayQuery): Hit | null {
    const wasm = this.#wasm;
    const length = this.#call(wasm.calls.hitreg_hit_test, writeQuery(wasm, this.#names, query));
    return length === 0 ? null : readHit(wasm.view, wasm.output(), this.#names);
  }

  raycast(query: RayQuery): Impact {
    const wasm = this.#wasm;
    this.#call(wasm.calls.hitreg_raycast, writeQuery(wasm, this.#names, query));
    return readImpact(wasm.view, wasm.output(), this.#names);
  }

  player(id: Id): PlayerState {
    this.#callOn(this.#wasm.calls.hitreg_player, this.#names.players.require(id).handle);
    return readPlayerState(this.#wasm.view, this.#wasm.output());
  }

  historyBytes(): number {
    this.#call(this.#wasm.calls.hitreg_history_bytes, 0);
    return this.#wasm.outputWord();
  }

  dispose(): void {
    if (!this.#disposed) this.#call(this.#wasm.calls.hitreg_world_dispose, 0);
    this.#disposed = true;
  }

  #call(call: Call, length: number): number {
    return this.#wasm.call(call, this.#handle, length);
  }

  #callOn(call: Call, subject: number): void {
    this.#wasm.view.setUint32(this.#wasm.input + WordAt.value, subject, true);
    this.#call(call, WordAt.end);
  }

  #define(call: Call, ...values: unknown[]): void {
    this.#wasm.callWith(call, this.#handle, ...values.map((value) => this.#wasm.tree(value)));
  }

  /** Makes a call whose input is a player and a tree. */
  #defineFor(call: Call, player: PlayerEntry, value: unknown): void {
    const wasm = this.#wasm;
    const tree = wasm.tree(value);
    wasm.view.setUint32(wasm.input + WordAt.value, player.handle, true);
    wasm.callWith(call, this.#handle, wasm.written(WordAt.end), tree);
  }

  #set(call: Call, id: Id, value: number): void {
    const { view, input } = this.#wasm;
    view.setUint32(input + SettingAt.player, this.#names.players.require(id).handle, true);
    view.setUint32(input + SettingAt.value, value, true);
    this.#call(call, SettingAt.end);
  }

  #place(call: Call, id: Id, pose: Pose): boolean {
    const player = this.#names.players.require(id);
    requireObject("pose", pose);
    const stance = pose.stance === undefined || pose.stance === null ? 0 : this.#stance(player, pose.stance);
    return this.#call(call, writePose(this.#wasm, player.handle, pose, stance)) === 0;
  }

  #stance(player: PlayerEntry, name: string): number {
    if (!player.rig.stances.has(name)) {
      this.#defineFor(this.#wasm.calls.hitreg_find_stance, player, plain("pose.stance", name));
      player.rig.stances.set(name, this.#wasm.outputWord());
    }
    return player.rig.stances.get(name) as number;
  }
}
