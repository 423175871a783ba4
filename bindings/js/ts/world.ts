import { type BuiltLevel, type LevelNames, Names, type PlayerEntry, type RigNames } from "./abi/names.js";
import { plain } from "./abi/plain.js";
import { writeQuestion, writeShapeQuery, writeSweep } from "./abi/questions.js";
import { writeAnimation, writePose, writePoses, writeQuery, writeShot } from "./abi/requests.js";
import { readVec3, VEC3_BYTES, writeRotation, writeVec3 } from "./abi/vectors.js";
import { Attacks } from "./attacks.js";
import { captureOf, sceneOf } from "./captures.js";
import { requireBoolean, requireKeys, requireNumber, requireObject, requireWhole, wrongType } from "./error.js";
import {
  Abi,
  AllowanceAt,
  AmmoAt,
  type Call,
  HitAt,
  LatencyAt,
  LineAt,
  MoveFlagCode,
  OcclusionAt,
  SettingAt,
  SolidMoveAt,
  StepAt,
  TimeAt,
  WeaponStatusAt,
  WordAt,
} from "./generated/abi.js";
import {
  readAmmo,
  readEvents,
  readHit,
  readHits,
  readImpact,
  readPlayerState,
  readProjectileSteps,
  readVerdict,
} from "./generated/results.js";
import type {
  Ammo,
  Animation,
  Cause,
  Claim,
  Config,
  Finding,
  FireOptions,
  Hit,
  Id,
  Impact,
  PastPose,
  PlayerChange,
  PlayerDef,
  PlayerRecord,
  PlayerState,
  Pose,
  Poses,
  ProjectileStep,
  RayQuery,
  Rig,
  Scene,
  ShapeQuery,
  Solid,
  Splash,
  Stats,
  Transform,
  Vec3,
  Vec3Like,
  Verdict,
  Weapon,
  WeaponStatus,
  WorldEvent,
} from "./generated/types.js";
import type { Launch, Level, Steering, SweepQuery, WeaponChange, World } from "./types/api.js";
import type { Wasm } from "./wasm.js";

/** The latest time that the core takes, which it reads as the newest tick. */
const NEWEST_MS = 9e15;

/** Each method converts its arguments, calls the core, and converts back. */
export class WorldInstance implements World {
  readonly #wasm: Wasm;
  readonly #handle: number;
  readonly #names: Names;
  readonly #attacks: Attacks;
  readonly #dispose: () => void;
  readonly #findLevel: (level: Level) => BuiltLevel;

  constructor(wasm: Wasm, handle: number, level: LevelNames, findLevel: (level: Level) => BuiltLevel) {
    this.#findLevel = findLevel;
    this.#wasm = wasm;
    this.#handle = handle;
    this.#names = new Names(level);
    this.#attacks = new Attacks(wasm, handle, this.#names);
    this.#dispose = wasm.disposer(wasm.calls.hitreg_world_dispose, handle);
  }

  setLevel(level: Level): void {
    const { handle, names } = this.#findLevel(level);
    this.#callOn(this.#wasm.calls.hitreg_set_level, handle);
    this.#names.level = names;
  }

  addRig(name: string, rig: Rig): void {
    const copy = plain("rig", rig);
    this.#define(this.#wasm.calls.hitreg_add_rig, plain("name", name), copy);
    const names = {
      hitboxes: copy.hitboxes.map(({ name, zone }) => ({ name, zone })),
      stances: new Map(),
      clips: new Map(),
    };
    this.#define(this.#wasm.calls.hitreg_find_rig, name);
    this.#names.rigs[this.#wasm.outputWord()] = names;
    this.#names.rigsByName.set(name, names);
  }

  addWeapon(name: string, weapon: Weapon): void {
    this.#define(this.#wasm.calls.hitreg_add_weapon, plain("name", name), plain("weapon", weapon));
    this.#define(this.#wasm.calls.hitreg_find_weapon, name);
    this.#names.weapons[this.#wasm.outputWord()] = name;
    this.#names.weaponNumbers.set(name, this.#wasm.outputWord());
  }

  removeRig(name: string): void {
    this.#define(this.#wasm.calls.hitreg_remove_rig, plain("name", name));
    this.#names.rigsByName.delete(name);
  }

  updateWeapon(name: string, change: WeaponChange): void {
    this.#define(this.#wasm.calls.hitreg_update_weapon, plain("name", name), plain("weapon", change));
  }

  removeWeapon(name: string): void {
    this.#define(this.#wasm.calls.hitreg_remove_weapon, plain("name", name));
    this.#names.weaponNumbers.delete(name);
  }

  updateConfig(change: Partial<Config>): void {
    this.#define(this.#wasm.calls.hitreg_update_config, plain("config", change));
  }

  addPlayer(id: Id, def: PlayerDef): void {
    const copy = plain("player", def);
    this.#define(this.#wasm.calls.hitreg_add_player, plain("id", id), copy);
    const rig = this.#names.rigsByName.get(copy.rig) as RigNames;
    this.#names.players.add({ id, handle: this.#wasm.outputWord(), rig });
  }

  updatePlayer(id: Id, change: PlayerChange): void {
    const player = this.#names.players.require(id);
    const copy = plain("player", change);
    this.#defineFor(this.#wasm.calls.hitreg_update_player, player, copy);
    player.rig = this.#names.rigsByName.get(copy.rig as string) ?? player.rig;
  }

  removePlayer(id: Id): void {
    const player = this.#names.players.require(id);
    this.#callOn(this.#wasm.calls.hitreg_remove_player, player.handle);
    this.#names.players.remove(player);
  }

  equip(id: Id, weapon: string | null): void {
    if (weapon === undefined) throw wrongType("weapon", "a name or null", weapon);
    if (weapon !== null) this.#define(this.#wasm.calls.hitreg_find_weapon, plain("weapon", weapon));
    this.#set(this.#wasm.calls.hitreg_equip, id, weapon === null ? Abi.none : this.#wasm.outputWord());
  }

  reload(id: Id): boolean {
    this.#callOn(this.#wasm.calls.hitreg_reload, this.#names.players.require(id).handle);
    return this.#wasm.outputWord() !== 0;
  }

  cancelReload(id: Id): boolean {
    this.#callOn(this.#wasm.calls.hitreg_cancel_reload, this.#names.players.require(id).handle);
    return this.#wasm.outputWord() !== 0;
  }

  ammo(id: Id): Ammo | null {
    const wasm = this.#wasm;
    const length = this.#callOn(wasm.calls.hitreg_ammo, this.#names.players.require(id).handle);
    return length === 0 ? null : readAmmo(wasm.view, wasm.output(), this.#names);
  }

  setAmmo(id: Id, ammo: Partial<Ammo>): void {
    requireKeys("ammo", ammo, ["loaded", "reserve"]);
    const { view, input, calls } = this.#wasm;
    const count = (key: keyof Ammo): number =>
      ammo[key] === undefined ? Abi.none : requireWhole(`ammo.${key}`, ammo[key]);
    view.setUint32(input + AmmoAt.player, this.#names.players.require(id).handle, true);
    view.setUint32(input + AmmoAt.loaded, count("loaded"), true);
    view.setUint32(input + AmmoAt.reserve, count("reserve"), true);
    this.#call(calls.hitreg_set_ammo, AmmoAt.end);
  }

  weaponStatus(id: Id): WeaponStatus | null {
    const length = this.#callOn(this.#wasm.calls.hitreg_weapon_status, this.#names.players.require(id).handle);
    if (length === 0) return null;
    const [view, at] = [this.#wasm.view, this.#wasm.output()];
    const status: WeaponStatus = {
      weapon: this.#names.weapons[view.getUint32(at + WeaponStatusAt.weapon, true)] as string,
      loaded: view.getUint32(at + WeaponStatusAt.loaded, true),
      reloadLeftMs: view.getFloat64(at + WeaponStatusAt.reloadLeftMs, true),
    };
    const sequence = view.getFloat64(at + WeaponStatusAt.sequence, true);
    if (sequence >= 0) status.sequence = sequence;
    return status;
  }

  setLatency(id: Id, roundTripMs: number): void {
    const { view, input, calls } = this.#wasm;
    view.setUint32(input + LatencyAt.player, this.#names.players.require(id).handle, true);
    view.setFloat64(input + LatencyAt.roundTripMs, requireNumber("roundTripMs", roundTripMs), true);
    this.#call(calls.hitreg_set_latency, LatencyAt.end);
  }

  allowMotion(id: Id, allowance: { speedStuds: number; forMs: number }): void {
    requireKeys("allowance", allowance, ["speedStuds", "forMs"]);
    const { view, input, calls } = this.#wasm;
    view.setUint32(input + AllowanceAt.player, this.#names.players.require(id).handle, true);
    view.setFloat32(input + AllowanceAt.speedStuds, requireNumber("allowance.speedStuds", allowance.speedStuds), true);
    view.setFloat64(input + AllowanceAt.forMs, requireNumber("allowance.forMs", allowance.forMs), true);
    this.#call(calls.hitreg_allow_motion, AllowanceAt.end);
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

  setPoses(ids: ArrayLike<Id>, poses: Poses): Id[] {
    const [wasm, unusable]: [Wasm, Id[]] = [this.#wasm, []];
    const length = this.#call(wasm.calls.hitreg_set_poses, writePoses(wasm, this.#names, ids, poses));
    for (let at = 0; at < length; at += 4)
      unusable.push(this.#names.players.named(wasm.view.getUint32(wasm.output() + at, true)).id);
    return unusable;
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
      ((to.position ?? null) === null ? 0 : MoveFlagCode.position) |
      ((to.rotation ?? null) === null ? 0 : MoveFlagCode.rotation);
    view.setUint32(input + SolidMoveAt.solid, this.#names.solids.require(id).handle, true);
    view.setUint32(input + SolidMoveAt.flags, flags, true);
    writeVec3(floats, input + SolidMoveAt.position, to.position);
    writeRotation(floats, input + SolidMoveAt.rotation, to.rotation);
    this.#call(calls.hitreg_move_solid, SolidMoveAt.end);
  }

  removeSolid(id: Id): void {
    const solid = this.#names.solids.require(id);
    this.#callOn(this.#wasm.calls.hitreg_remove_solid, solid.handle);
    this.#names.solids.remove(solid);
  }

  detachSolid(id: Id): void {
    const [{ material }, index] = this.#names.level.requireSolid(id);
    this.#callOn(this.#wasm.calls.hitreg_detach_solid, index);
    this.#names.solids.add({ id, handle: this.#wasm.outputWord(), material });
  }

  eraseSolid(id: Id): void {
    this.#callOn(this.#wasm.calls.hitreg_erase_solid, this.#names.level.requireSolid(id)[1]);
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

  occlude(shot: number, ray: number, distance: number, normal?: Vec3Like): void {
    const { view, floats, input, calls } = this.#wasm;
    view.setFloat64(input + OcclusionAt.shot, requireNumber("shot", shot), true);
    view.setUint32(input + OcclusionAt.ray, requireWhole("ray", ray), true);
    view.setFloat32(input + OcclusionAt.distance, requireNumber("distance", distance), true);
    if (normal) writeVec3(floats, input + OcclusionAt.end, normal);
    this.#call(calls.hitreg_occlude, OcclusionAt.end + (normal ? VEC3_BYTES : 0));
  }

  setWind(wind: Vec3Like): void {
    writeVec3(this.#wasm.floats, this.#wasm.input, wind);
    this.#call(this.#wasm.calls.hitreg_set_wind, VEC3_BYTES);
  }

  projectileSteps(): ProjectileStep[] {
    const length = this.#call(this.#wasm.calls.hitreg_projectile_steps, 0);
    return readProjectileSteps(this.#wasm.view, this.#wasm.output(), length / StepAt.end, this.#names);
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

  overlap(query: ShapeQuery): Hit[] {
    return this.#hits(this.#wasm.calls.hitreg_overlap, writeShapeQuery(this.#wasm, this.#names, query));
  }

  sweep(query: SweepQuery): Hit[] {
    return this.#hits(this.#wasm.calls.hitreg_sweep, writeSweep(this.#wasm, this.#names, query));
  }

  canSee(viewer: Id, target: Id, timeMs = NEWEST_MS): boolean {
    const [wasm, { players }] = [this.#wasm, this.#names];
    const length = writeQuestion(wasm, players.requireRecent(viewer), players.requireRecent(target), timeMs);
    return this.#call(wasm.calls.hitreg_can_see, length) !== 0;
  }

  visibleTo(viewer: Id): Id[] {
    const [wasm, { players }] = [this.#wasm, this.#names];
    const length = this.#callOn(wasm.calls.hitreg_visible_to, players.require(viewer).handle);
    const [ids, start]: [Id[], number] = [[], wasm.output()];
    for (let at = start; at < start + length; at += 4) ids.push(players.named(wasm.view.getUint32(at, true)).id);
    return ids;
  }

  visiblePart(viewer: Id, from: Vec3Like, to: Vec3Like): { from: Vec3; to: Vec3 } | null {
    const wasm = this.#wasm;
    wasm.view.setUint32(wasm.input + LineAt.player, this.#names.players.require(viewer).handle, true);
    writeVec3(wasm.floats, wasm.input + LineAt.from, from);
    writeVec3(wasm.floats, wasm.input + LineAt.to, to);
    if (this.#call(wasm.calls.hitreg_visible_part, LineAt.end) === 0) return null;
    return {
      from: readVec3(wasm.view, wasm.output() + LineAt.from),
      to: readVec3(wasm.view, wasm.output() + LineAt.to),
    };
  }

  viewTime(shooter: Id, claim: Claim, options?: { receivedMs?: number }): number {
    const wasm = this.#wasm;
    this.#call(wasm.calls.hitreg_view_time, writeShot(wasm, this.#names, shooter, claim, options));
    return wasm.view.getFloat64(wasm.output() + TimeAt.ms, true);
  }

  poseAt(id: Id, timeMs: number): PastPose | null {
    const wasm = this.#wasm;
    const length = this.#call(
      wasm.calls.hitreg_pose_at,
      writeQuestion(wasm, this.#names.players.requireRecent(id), 0, timeMs),
    );
    return length === 0 ? null : (wasm.outputTree(length) as PastPose);
  }

  damage(target: Id, amount: number, cause: Cause = {}): number {
    return this.#attacks.damage(target, amount, cause);
  }

  explode(position: Vec3Like, splash: Splash, cause: Cause = {}): number {
    return this.#attacks.explode(position, splash, cause);
  }

  launch(weapon: string, from: Launch): number {
    return this.#attacks.launch(weapon, from);
  }

  steer(shot: number, ray: number, to: Steering): boolean {
    return this.#attacks.steer(shot, ray, to);
  }

  stats(id?: Id): Stats {
    const player = id === undefined ? 0 : this.#names.players.require(id).handle;
    return this.#wasm.outputTree(this.#callOn(this.#wasm.calls.hitreg_stats, player)) as Stats;
  }

  player(id: Id): PlayerState {
    this.#callOn(this.#wasm.calls.hitreg_player, this.#names.players.require(id).handle);
    return readPlayerState(this.#wasm.view, this.#wasm.output(), this.#names);
  }

  exportRecord(id: Id): PlayerRecord {
    const length = this.#callOn(this.#wasm.calls.hitreg_export_record, this.#names.players.require(id).handle);
    return this.#wasm.outputTree(length) as PlayerRecord;
  }

  findings(id: Id): Finding[] {
    const length = this.#callOn(this.#wasm.calls.hitreg_findings, this.#names.players.require(id).handle);
    return this.#wasm.outputTree(length) as Finding[];
  }

  importRecord(id: Id, record: PlayerRecord): void {
    this.#defineFor(this.#wasm.calls.hitreg_import_record, this.#names.players.require(id), plain("record", record));
  }

  capture(shot: number): Uint8Array<ArrayBuffer> {
    return captureOf(this.#wasm, this.#wasm.calls.hitreg_capture, this.#handle, shot);
  }

  captureText(shot: number): string {
    return new TextDecoder().decode(captureOf(this.#wasm, this.#wasm.calls.hitreg_capture_text, this.#handle, shot));
  }

  recording(): Uint8Array<ArrayBuffer> {
    return this.#wasm.outputBytes(this.#call(this.#wasm.calls.hitreg_recording, 0));
  }

  scene(timeMs?: number): Scene {
    return sceneOf(this.#wasm, this.#wasm.calls.hitreg_scene, this.#handle, timeMs);
  }

  config(): Omit<Config, "seed"> {
    return this.#wasm.outputTree(this.#call(this.#wasm.calls.hitreg_config, 0)) as Omit<Config, "seed">;
  }

  historyBytes(): number {
    this.#call(this.#wasm.calls.hitreg_history_bytes, 0);
    return this.#wasm.outputWord();
  }

  dispose(): void {
    this.#dispose();
  }

  #call(call: Call, length: number): number {
    return this.#wasm.call(call, this.#handle, length);
  }

  #hits(call: Call, length: number): Hit[] {
    const count = this.#call(call, length) / HitAt.end;
    return readHits(this.#wasm.view, this.#wasm.output(), count, this.#names);
  }

  #callOn(call: Call, subject: number): number {
    this.#wasm.view.setUint32(this.#wasm.input + WordAt.value, subject, true);
    return this.#call(call, WordAt.end);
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
    if (pose.animation) this.#animate(player, pose.animation);
    return this.#call(call, writePose(this.#wasm, player.handle, pose, stance)) === 0;
  }

  #animate(player: PlayerEntry, animation: Animation): void {
    requireObject("pose.animation", animation);
    const blendClip = animation.blend ? this.#clip(player, animation.blend.clip) : Abi.none;
    writeAnimation(this.#wasm, animation, this.#clip(player, animation.clip), blendClip);
  }

  #stance(player: PlayerEntry, name: string): number {
    const known = player.rig.stances;
    return known.get(name) ?? this.#find(this.#wasm.calls.hitreg_find_stance, player, name, known);
  }

  #clip(player: PlayerEntry, name: string): number {
    const known = player.rig.clips;
    return known.get(name) ?? this.#find(this.#wasm.calls.hitreg_find_clip, player, name, known);
  }

  #find(call: Call, player: PlayerEntry, name: string, known: Map<string, number>): number {
    this.#defineFor(call, player, plain("pose", name));
    known.set(name, this.#wasm.outputWord());
    return this.#wasm.outputWord();
  }
}
