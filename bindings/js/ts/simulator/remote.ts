// A simulated player for a real server, on the caller's clock and transport.

import { optionalFunction, requireKeys, requireObject } from "../error.js";
import { requireHitreg, requireTime } from "../net/game.js";
import type { Hitreg } from "../types/api.js";
import type { Game } from "../types/client.js";
import type { BotOptions, RemoteBot } from "../types/simulator.js";
import { Ground } from "./ground.js";
import { takeArrived } from "./network.js";
import { within } from "./options.js";
import { Player } from "./player.js";
import { Random } from "./random.js";

const KEYS = ["seed", "onShot", "network", "framesPerSecond", "device", "skill", "cheat", "pilot"];

export function createBot(hitreg: Hitreg, game: Game, options: BotOptions = {}): RemoteBot {
  requireHitreg(hitreg);
  requireObject("game", game);
  requireKeys("options", options, KEYS);
  const { seed = 1, onShot, ...def } = options;
  optionalFunction("options.onShot", onShot);
  const random = new Random(within("options.seed", seed, 0, Number.MAX_SAFE_INTEGER));
  const empty = hitreg.createWorld({ level: game.level });
  let player: Player;
  try {
    player = new Player({ hitreg, game, ground: new Ground(empty) }, def, 0, random);
  } catch (error) {
    empty.dispose();
    throw error;
  }
  const { client, connection } = player;
  const open = new Set<number>();
  client.onClosed = (sequence) => open.delete(sequence);
  player.onShot = ({ sequence, clientTimeMs }, markers) => {
    open.add(sequence);
    onShot?.({ sequence, clientTimeMs, markers });
  };
  let startMs: number | undefined;
  const elapsed = (nowMs: number): number => {
    requireTime(nowMs);
    startMs ??= nowMs;
    return nowMs - startMs;
  };
  return {
    client,
    mayFire: true,
    get unanswered(): number {
      return open.size;
    },
    receive: (packet, nowMs) => connection.send(connection.toClient, packet, elapsed(nowMs)),
    update(nowMs): Uint8Array[] {
      const untilMs = elapsed(nowMs);
      player.runUntil(untilMs, this.mayFire);
      return takeArrived(connection.toServer, untilMs).map(({ packet }) => packet);
    },
    dispose(): void {
      player.dispose();
      empty.dispose();
    },
  };
}
