// What the command and the debugger say in the same words.

import type { Comparison } from "../generated/types.js";

export const ATTACK_KINDS = {
  blow: "a blow",
  damage: "the host's damage",
  explode: "the host's blast",
  launch: "the host's launch",
};

export const REJUDGED = "It is judged again: these are today's verdicts, not the match's.";

export const percent = (share: number, digits = 0): string => `${(100 * share).toFixed(digits)}%`;

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

/** What other settings would have made of a match. */
export function describeComparison({ before, after, won, lost }: Comparison): string[] {
  const change = (key: keyof typeof before): string => `${before[key]} in the match, ${after[key]} with these settings`;
  return [
    `Hits: ${change("hits")} (${won.length} won, ${lost.length} lost).`,
    `Shots taken behind cover: ${change("behindCover")}.`,
    `Shots rejected: ${change("rejected")}.`,
    ...(before.kills + after.kills > 0 ? [`Kills: ${change("kills")}.`] : []),
  ];
}
