// What `explain` says of a player, for a moderator.

import { isAgainst, parseRecords } from "../files/records.js";
import { percent } from "../files/wording.js";
import type { Config, Finding, PlayedPlayer } from "../generated/types.js";
import { configOf } from "../net/game.js";
import type { Hitreg } from "../types/api.js";
import { counted, printable, table } from "./output.js";

/** The sum that `watchedEvidence` and `reviewEvidence` are for. */
export function totalEvidence(findings: Finding[]): number {
  return findings.reduce((total, { evidence }) => total + evidence, 0);
}

function figures(findings: Finding[]): string {
  const rows = findings.map(({ test, signal, figure, honestLow, honestHigh, evidence, count }) =>
    test
      ? [
          test,
          signal,
          percent(figure),
          `${percent(honestLow)} to ${percent(honestHigh)}`,
          evidence.toFixed(1),
          `${count}`,
        ]
      : ["-", signal, `${figure}`, "0", "-", `${count}`],
  );
  return table([["test", "signal", "this player", "honest", "evidence", "raised"], ...rows], 2);
}

export function explainRecords(hitreg: Hitreg, text: string, config?: Partial<Config>, json = false): string {
  const { watchedEvidence, reviewEvidence } = configOf(hitreg, { config, rigs: {}, weapons: {} });
  const explained = parseRecords(hitreg, text).map(({ which, record }) => {
    const [{ standing, suspicion, shots, hits }, findings] = [record, hitreg.findings(record, { config })];
    return { which, standing, suspicion, shots, hits, evidence: totalEvidence(findings), findings };
  });
  if (json) return JSON.stringify(explained[0]?.which ? explained : explained[0], null, 2);
  const texts = explained.map(({ which, standing, suspicion, shots, hits, evidence, findings }) => {
    const stored = `${standing}, with a score of ${suspicion.toFixed(1)}, after ${counted(shots, "shot")} and ${counted(hits, "hit")}`;
    const lines = [`${which ? `In ${which}, stored` : "Stored"} as ${stored}.`];
    if (findings.length === 0) return `${lines[0]} Nothing is held against this player.`;
    if (findings.some(({ test }) => test)) {
      const [watched, review] = [watchedEvidence, reviewEvidence].map((limit) => limit.toFixed(1));
      const reach =
        evidence >= reviewEvidence
          ? `enough for review, which takes ${review}`
          : evidence >= watchedEvidence
            ? `enough for watched, and short of the ${review} for review`
            : `short of the ${watched} for watched`;
      lines.push(`The rate tests' evidence is ${evidence.toFixed(1)}: ${reach}.`);
    }
    const against = findings.filter(isAgainst).map(({ sentence }) => `- ${sentence}`);
    if (against.length === 0) against.push("No figure is above the honest range.");
    return [...lines, "", ...against, "", figures(findings)].join("\n");
  });
  if (!config) texts.push("These are the uncalibrated ranges. Add --config for your game's own.");
  return texts.join("\n\n");
}

/** Those who have raised a signal, the highest score first, each with only the findings that stand against them. */
export function flaggedPlayers(players: PlayedPlayer[]): PlayedPlayer[] {
  return players
    .filter(({ findings }) => findings.some(({ count }) => count > 0))
    .map((player) => ({ ...player, findings: player.findings.filter(isAgainst) }))
    .sort((a, b) => b.record.suspicion - a.record.suspicion);
}

export function describeFlagged(flagged: PlayedPlayer[]): string[] {
  return flagged.flatMap(({ id, record: { standing, suspicion }, findings }) => [
    "",
    `Player ${printable(JSON.stringify(id))} is flagged: ${standing}, with a score of ${suspicion.toFixed(1)}.`,
    ...findings.map(
      ({ sentence, shots }) => `- ${sentence}${shots.length > 0 ? ` Shots that weigh most: ${shots.join(", ")}.` : ""}`,
    ),
  ]);
}
