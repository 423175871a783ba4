// Fills one process of the arena with rooms of 20, over real sockets, until it no longer holds 60 Hz.
// Given another checkout, in which the arena has been built, it then does the same with that one's.

import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { printTable } from "../timing.mjs";

const [PLAYERS, ROOMS_A_STEP, SETTLE_MS, MEASURE_MS] = [20, 2, 4000, 10_000];
/** The compilers may still be at work, or the machine busy, so a size fails only after so many tries. */
const TRIES = 3;
const [FRAME_MS, BATCH_MS, SLICES] = [1000 / 60, 50, 25];

const percent = (share) => `${(100 * share).toFixed(0)}%`;
const HEADINGS = [
  "Rooms",
  "Ticks a second",
  "p99 tick, ms",
  "Busy",
  "In the world",
  "With wire and movement",
  "Accepted shots a second",
  "Hit",
  "MB",
];

/** Real players' packets are spread over time, so the drones send in slices. */
function keepSending(drones) {
  let slice = 0;
  return setInterval(() => {
    const due = Math.floor((performance.now() * SLICES) / BATCH_MS);
    for (slice = Math.max(slice, due - SLICES); slice < due; slice++)
      for (let at = slice % SLICES; at < drones.length; at += SLICES) drones[at].send();
  }, 1);
}

function rowOf(rooms, { elapsedMs, busyMs, p99Ms, megabytes, worldMs, serverMs, ticks, shots, hits }) {
  const hertz = (1000 * ticks) / rooms / elapsedMs;
  const cells = [
    ...[rooms, hertz.toFixed(1), p99Ms.toFixed(1), percent(busyMs / elapsedMs)],
    ...[percent(worldMs / busyMs), percent(serverMs / busyMs)],
    ...[Math.round((1000 * shots) / elapsedMs), percent(hits / shots), Math.round(megabytes)],
  ];
  console.error(cells.join("\t"));
  return { cells, holds: hertz >= 59 && p99Ms <= FRAME_MS };
}

/** A checkout's drones speak its own version of the wire. */
async function fill(checkout, configFile) {
  const { Cluster } = await import(new URL("examples/arena/dist/cluster.js", checkout));
  const { joinArena } = await import(new URL("examples/arena/dist/shared/join.js", checkout));
  const { Drone } = await import(new URL("benches/arena/drone.mjs", checkout));
  process.env.NODE_OPTIONS = `--import=${new URL("benches/arena/probe.mjs", checkout)}`;
  const [cluster, probes, drones, rows] = [new Cluster(), new EventEmitter(), [], []];
  const onLine = (line) => line.startsWith('{"msg":"probe"') && probes.emit("probe", JSON.parse(line));
  const probeAfter = async (waitMs) => {
    await sleep(waitMs);
    cluster.servers[0].process.kill("SIGUSR1");
    return (await once(probes, "probe"))[0];
  };
  const sender = keepSending(drones);
  try {
    await cluster.start({ configFile, host: "127.0.0.1", port: 0, processes: 1, onLine });
    for (let rooms = ROOMS_A_STEP; rows.at(-1)?.holds ?? true; rooms += ROOMS_A_STEP) {
      for (let number = drones.length; number < rooms * PLAYERS; number++) {
        const name = `Drone ${number}`;
        drones.push(new Drone(await joinArena(cluster.servers[0].url, "casual", { name, token: name }), number));
      }
      await probeAfter(SETTLE_MS);
      let row;
      for (let tried = 0; tried < TRIES && !row?.holds; tried++) row = rowOf(rooms, await probeAfter(MEASURE_MS));
      rows.push(row);
    }
  } finally {
    clearInterval(sender);
    await cluster.stop();
  }
  return rows;
}

const checkouts = [["This build", new URL("../../", import.meta.url)]];
for (const other of parseArgs({ allowPositionals: true }).positionals)
  checkouts.push([other, pathToFileURL(`${resolve(other)}/`)]);
for (const [name, checkout] of checkouts) {
  // Each has its own players' records, which an older one could not read.
  const folder = mkdtempSync(join(tmpdir(), "hitreg-"));
  try {
    writeFileSync(join(folder, "arena.json"), JSON.stringify({ maxRooms: 1000, roomSize: PLAYERS }));
    const rows = await fill(checkout, join(folder, "arena.json"));
    printTable([HEADINGS, ...rows.map(({ cells }) => cells)]);
    const held = ROOMS_A_STEP * (rows.length - 1);
    console.log(`\n${name} holds ${held} rooms of ${PLAYERS}: 59 ticks a second or more, and 99% within a frame.`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
