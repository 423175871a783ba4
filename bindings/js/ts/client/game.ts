import { requireKeys, requireObject, wrongType } from "../error.js";
import type { Hitreg, World } from "../types/api.js";
import type { Game } from "../types/client.js";
import type { Config } from "../types/config.js";

/** A world with the game's level, rigs and weapons, and with `overrides` on top of its config. */
export function createGameWorld(hitreg: Hitreg, game: Game, overrides?: Partial<Config>): World {
  requireKeys("game", game, ["level", "preset", "config", "rigs", "weapons", "move"]);
  requireObject("game.rigs", game.rigs);
  requireObject("game.weapons", game.weapons);
  const { level, preset, config, move } = game;
  if (move !== undefined && typeof move !== "function") throw wrongType("game.move", "a function", move);
  const world = hitreg.createWorld({ level, preset, config: overrides ? { ...config, ...overrides } : config });
  try {
    for (const [name, rig] of Object.entries(game.rigs)) world.addRig(name, rig);
    for (const [name, weapon] of Object.entries(game.weapons)) world.addWeapon(name, weapon);
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

export function requireTime(nowMs: number): void {
  if (!Number.isFinite(nowMs)) throw wrongType("nowMs", "a finite number", nowMs);
}
