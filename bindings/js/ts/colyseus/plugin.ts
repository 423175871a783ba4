// Carries hitreg's own packets in a room's byte messages. Two of Colyseus's facilities are passed over on purpose. Its
// clock moves only at a tick, which would make every arrival early. Its patches leave on a timer of their own, out of
// step with the ticks, so they could not say which ticks a client drew.

import { type Client, ClientState, CloseCode, RoomPlugin } from "@colyseus/core";
import { HitregError, optionalFunction, requireKeys } from "../error.js";
import type { Id, PlayerDef } from "../generated/types.js";
import { Server } from "../net/server/server.js";
import type { Hitreg } from "../types/api.js";
import type { Game, GameServer, Place } from "../types/client.js";
import type { HitregPluginHooks, JudgedShot, Watched } from "../types/colyseus.js";
import { Feed } from "./feed.js";
import { takePhase } from "./phases.js";
import { followSessions } from "./sessions.js";

const MESSAGE = "hitreg";
/** A client sends 20 a second, and after a stall of some seconds they come all at once. */
const MESSAGES_A_SECOND = 200;
/** The transport loses and alters nothing, so only those of an earlier `join` are ever refused honestly. */
const MOST_REFUSED = 100;
/** A client that has this much still unread is sent no more until it catches up. */
const MOST_UNREAD_BYTES = 64 * 1024;

interface Connection {
  id: Id;
  client: Client;
  refused: number;
}

/** Gives a room a world and ticks it, in place of the room's own `setTimestep`. */
export class HitregPlugin extends RoomPlugin {
  override readonly pluginName = "hitreg" as const;
  readonly #create: (snapshotPhase: number) => GameServer;
  readonly #onTick: HitregPluginHooks["onTick"];
  readonly #bySession = new Map<string, Connection>();
  readonly #byId = new Map<Id, Connection>();
  #running: { server: GameServer; feed: Feed } | undefined;
  /** It has one once it has started. */
  #turn: ReturnType<typeof takePhase> | undefined;
  #shots: JudgedShot[] = [];

  constructor(hitreg: Hitreg, game: Game, hooks: HitregPluginHooks = {}) {
    super();
    requireKeys("hooks", hooks, ["onTick", "onCommand", "fireOptions"]);
    const { onTick, ...serverHooks } = hooks;
    optionalFunction("hooks.onTick", onTick);
    this.#onTick = onTick;
    this.#create = (snapshotPhase) => new Server(hitreg, game, serverHooks, snapshotPhase);
  }

  /** From the room's `onCreate` to its `onDispose`. Its `receive` and `tick` are called for you. */
  get server(): GameServer {
    return this.#live().server;
  }

  /**
   * Puts a client in the world, under its session id unless another is given. It is taken out after the room's `onLeave`,
   * unless it reconnects.
   */
  join(client: Client, def: PlayerDef, place: Place, id: Id = client.sessionId): void {
    if (this.#bySession.has(client.sessionId)) throw new HitregError("duplicate", "client: has joined already");
    this.server.join(id, def, place);
    const connection = { id, client, refused: 0 };
    this.#bySession.set(client.sessionId, connection);
    this.#byId.set(id, connection);
  }

  /**
   * The ticks after a time, for the debugger, with whom `viewer` might see in each. The room keeps them, and captures shots,
   * only while this is being called.
   */
  watch(afterMs = Number.NEGATIVE_INFINITY, viewer?: Id): Watched {
    return this.#live().feed.since(afterMs, performance.now(), [...this.#byId.keys()], viewer);
  }

  protected override onCreate(): void {
    if (this.#turn) return;
    this.#turn = takePhase();
    const [{ room }, server] = [this, this.#create(this.#turn.phase)];
    this.#running = { server, feed: new Feed(server.world) };
    if (room.maxMessagesPerSecond === Number.POSITIVE_INFINITY) room.maxMessagesPerSecond = MESSAGES_A_SECOND;
    room.onMessageBytes(MESSAGE, (client: Client, packet: Uint8Array) => this.#receive(client, packet));
    // With no handler, Colyseus gives an unknown type as its reason for closing, and a long one ends the process.
    room.onMessage("*", () => {});
    followSessions(room, { onReturn: (client) => this.#resume(client), onEnd: (client) => this.#remove(client) });
    room.setTimestep(() => this.#tick(), 1000 / server.world.config().tickRateHz);
    room.setTimestep = room.setFixedTimestep = () => {
      throw new HitregError("duplicate", "room: a second timestep would stop hitreg's; use the plugin's onTick");
    };
  }

  protected override onDispose(): void {
    this.#turn?.release();
    this.#running?.server.dispose();
    this.#running = undefined;
  }

  #live(): { server: GameServer; feed: Feed } {
    if (!this.#turn && this.room) this.#startLate();
    if (this.#running) return this.#running;
    throw new HitregError("disposed", "plugin: has a world only from its room's onCreate to its onDispose");
  }

  /**
   * The first room of a class that has an `onUncaughtException` calls its own `onCreate` and `onDispose` with no plugin's
   * hooks, since Colyseus binds those methods before it adds the hooks to the class.
   */
  #startLate(): void {
    const { room } = this;
    const { onDispose } = room;
    room.onDispose = async () => {
      await onDispose?.call(room);
      this.onDispose();
    };
    this.onCreate();
  }

  #resume(client: Client): void {
    const connection = this.#bySession.get(client.sessionId);
    if (connection) Object.assign(connection, { client, refused: 0 });
  }

  #remove({ sessionId }: Client): void {
    const connection = this.#bySession.get(sessionId);
    if (!connection) return;
    this.#bySession.delete(sessionId);
    this.#byId.delete(connection.id);
    this.#running?.feed.forget(connection.id);
    this.#running?.server.leave(connection.id);
  }

  #receive(client: Client, packet: Uint8Array): void {
    const connection = this.#bySession.get(client.sessionId);
    if (!connection || !this.#running) return;
    const judged = this.#running.server.receive(connection.id, packet, performance.now());
    for (const { claim, verdict } of judged ?? []) this.#shots.push({ shooter: connection.id, claim, verdict });
    if (!judged && ++connection.refused === MOST_REFUSED)
      this.room.kickClient(client.sessionId, CloseCode.WITH_ERROR, "malformed packets");
  }

  #tick(): void {
    if (!this.#running) return;
    const [{ server, feed }, nowMs, shots] = [this.#running, performance.now(), this.#shots];
    const { events, packets } = server.tick(nowMs);
    for (const { to, packet } of packets) {
      const client = this.#byId.get(to)?.client;
      const unread = (client?.ref as { bufferedAmount?: number } | undefined)?.bufferedAmount ?? 0;
      if (client?.state === ClientState.JOINED && unread < MOST_UNREAD_BYTES) client.sendBytes(MESSAGE, packet);
    }
    this.#shots = [];
    feed.note(nowMs, packets.length > 0, shots, events);
    this.#onTick?.(events, shots);
  }
}
