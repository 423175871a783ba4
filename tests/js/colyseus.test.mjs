import assert from "node:assert/strict";
import { test } from "node:test";
import { definePlugins, matchMaker, Room, Server } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { HitregPlugin } from "hitreg/colyseus";
import { hitreg, until } from "./support/arena.mjs";

const game = { rigs: { r6: hitreg.readyRig("r6") }, weapons: {} };

async function serve(context, Match) {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false });
  server.define("match", Match);
  await server.listen(0, "127.0.0.1");
  context.after(() => server.gracefullyShutdown(false));
  return new Client(`http://127.0.0.1:${transport.server.address().port}`);
}

test("each room has a world of its own, which loses those who leave and is disposed of with the room", async (context) => {
  class Match extends Room {
    plugins = definePlugins([new HitregPlugin(hitreg, game)]);
    onJoin(client) {
      this.plugins.hitreg.join(client, { rig: "r6" }, { position: [0, 3, 0] });
    }
  }
  const client = await serve(context, Match);
  const seats = [await client.create("match"), await client.join("match"), await client.create("match")];
  for (const seat of seats) seat.onMessage("*", () => {});
  const [plugin, , other] = seats.map(({ roomId }) => matchMaker.getLocalRoomById(roomId).plugins.hitreg);
  const { world } = plugin.server;
  const present = (world) => `${world.scene().players.map(({ id }) => id)}`;
  await until("a tick", () => present(other.server.world) === seats[2].sessionId);

  seats[0].send("x".repeat(150));
  seats[0].sendBytes("x".repeat(150), Uint8Array.of(1));
  assert.throws(() => matchMaker.getLocalRoomById(seats[0].roomId).setTimestep(() => {}), { message: /onTick/ });
  await seats[0].leave();
  await until("one is left", () => present(world) === seats[1].sessionId);
  await seats[1].leave();
  await until("the room has gone", () => !matchMaker.getLocalRoomById(seats[1].roomId));
  assert.throws(() => world.tick(1e12), { code: "disposed" });
  assert.throws(() => plugin.server, { code: "disposed" });
  assert.equal(present(other.server.world), seats[2].sessionId);
  await seats[2].leave();
});

test("rooms that tick together take turns at their snapshots, even after a stall", async (context) => {
  const rooms = [];
  class Match extends Room {
    plugins = definePlugins([new HitregPlugin(hitreg, game)]);
    setTimestep(tick) {
      rooms.push({ tick, plugin: this.plugins.hitreg });
    }
  }
  await serve(context, Match);
  for (let count = 0; count < 12; count++) await matchMaker.createRoom("match", {});
  let [nowMs, sent] = [1000, 0];
  for (const { plugin } of rooms) context.mock.method(plugin.server.world, "markSent", () => sent++);
  const clock = context.mock.method(performance, "now", () => nowMs);
  const sendersAfter = (elapsedMs) => {
    [nowMs, sent] = [nowMs + elapsedMs, 0];
    for (const { tick } of rooms) tick();
    return sent;
  };
  const senders = [0, 777].map((stallMs) => {
    for (const elapsedMs of [stallMs, 1000 / 60]) sendersAfter(elapsedMs);
    return Array.from({ length: 60 }, () => sendersAfter(1000 / 60));
  });
  clock.mock.restore();
  for (const counts of senders) {
    assert.equal(
      counts.reduce((sum, count) => sum + count),
      12 * 20,
    );
    assert.ok(Math.max(...counts) <= 5, `${counts}`);
  }
});

test("a mistaken hook is named", () => {
  assert.throws(() => new HitregPlugin(hitreg, game, { onEvents() {} }), { message: /unknown key "onEvents"/ });
});
