import { writeFileSync } from "node:fs";
import { simulate } from "hitreg/simulator";
import { PINGS, percent } from "./common.mjs";
import { plot } from "./plot.mjs";

const SETTINGS = {
  ranked: { preset: "ranked" },
  casual: { preset: "casual" },
  roblox: { preset: "roblox" },
  "no rewind": { preset: "ranked", config: { maxRewindMs: 0, inputDelayMs: 0, staleShot: "present" } },
};
/** Past the windows, where a short run shows the fall. */
const FAR_PINGS = [325, 400, 475, 550];

export function benchAgreement(hitreg, { plot: path }) {
  const series = Object.entries(SETTINGS).map(([name, settings]) => {
    const rows = [
      ...simulate(hitreg, { ...settings, roundTripsMs: PINGS, seconds: name === "no rewind" ? 600 : 3600 }),
      ...simulate(hitreg, { ...settings, roundTripsMs: FAR_PINGS, seconds: 600 }),
    ];
    console.log(name);
    console.table(
      rows.map((row) => ({
        ping: row.roundTripMs,
        shots: row.shots,
        lost: row.lost,
        posthumous: percent(row.posthumous / row.shots, 1),
        seen: row.seen,
        confirmed: percent(row.agreement),
        rejected: percent(row.rejectedShare),
        "behind cover": percent(row.behindCoverShare, 1),
        "rewind ms": Math.round(row.meanRewindMs),
        accused: row.accused,
      })),
    );
    return { name, rows };
  });
  if (path) writeFileSync(path, plot(series));
}
