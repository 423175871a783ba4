import { requireKeys } from "../error.js";
import type { Network } from "../types/simulator.js";
import { within } from "./options.js";
import type { Random } from "./random.js";

export const USUAL_NETWORK: Network = {
  roundTripMs: 60,
  jitterMs: 30,
  loss: 0.05,
  duplication: 0,
  reordering: 0,
  stallsPerMinute: 0,
  stallMs: 500,
};
const MOST: Network = {
  roundTripMs: 5000,
  jitterMs: 5000,
  loss: 1,
  duplication: 1,
  reordering: 1,
  stallsPerMinute: 600,
  stallMs: 60_000,
};
/** Longer than the time between two packets. */
const OVERTAKEN_MS = 80;

export function changedNetwork(network: Network, change: Partial<Network>): Network {
  requireKeys("network", change, Object.keys(MOST));
  const changed = { ...network };
  for (const key of Object.keys(change) as (keyof Network)[]) {
    changed[key] = within(`network.${key}`, change[key] ?? network[key], 0, MOST[key]);
  }
  return changed;
}

export interface Delivery {
  atMs: number;
  packet: Uint8Array;
}

/** One player's connection. Its two queues are in order of arrival. */
export class Connection {
  network: Network;
  readonly toServer: Delivery[] = [];
  readonly toClient: Delivery[] = [];
  readonly #random: Random;
  #lastSentMs = 0;
  #stalledUntilMs = 0;

  constructor(network: Network, random: Random) {
    [this.network, this.#random] = [network, random];
  }

  send(queue: Delivery[], packet: Uint8Array, nowMs: number): void {
    const [{ roundTripMs, jitterMs, loss, duplication, reordering, stallsPerMinute, stallMs }, random] = [
      this.network,
      this.#random,
    ];
    if (random.chance((stallsPerMinute * (nowMs - this.#lastSentMs)) / 60_000)) this.#stalledUntilMs = nowMs + stallMs;
    this.#lastSentMs = Math.max(this.#lastSentMs, nowMs);
    if (random.chance(loss)) return;
    for (let copies = random.chance(duplication) ? 2 : 1; copies > 0; copies--) {
      const heldMs = random.between(0, jitterMs) + (random.chance(reordering) ? OVERTAKEN_MS : 0);
      const atMs = Math.max(nowMs, this.#stalledUntilMs) + 0.5 * roundTripMs + heldMs;
      let place = queue.length;
      while (place > 0 && (queue[place - 1] as Delivery).atMs > atMs) place--;
      queue.splice(place, 0, { atMs, packet });
    }
  }
}

export function takeArrived(queue: Delivery[], nowMs: number): Delivery[] {
  const waiting = queue.findIndex(({ atMs }) => atMs > nowMs);
  return queue.splice(0, waiting < 0 ? queue.length : waiting);
}
