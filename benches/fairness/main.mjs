import { parseArgs } from "node:util";
import { load } from "hitreg";
import { benchAgreement } from "./agreement.mjs";
import { benchCheats } from "./cheats.mjs";
import { benchDuels } from "./duels.mjs";
import { benchHonest } from "./honest.mjs";

const PARTS = { agreement: benchAgreement, duels: benchDuels, cheats: benchCheats, honest: benchHonest };

const { values, positionals } = parseArgs({ options: { plot: { type: "string" } }, allowPositionals: true });
if (positionals.every((part) => Object.hasOwn(PARTS, part))) {
  const hitreg = await load();
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) PARTS[part](hitreg, values);
} else {
  console.error(`error: the parts are ${Object.keys(PARTS).join(", ")}`);
  process.exitCode = 1;
}
