const ROUNDS = 20;

/** The best time of each job, in microseconds. The jobs take turns, so that a busy moment slows them all alike. */
export function race(jobs) {
  const best = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { prepare, run }] of jobs.entries()) {
      prepare?.();
      const start = performance.now();
      run();
      best[index] = Math.min(best[index], 1000 * (performance.now() - start));
    }
  }
  return best;
}

export function printTable(rows) {
  console.log(
    `\n${[rows[0], rows[0].map(() => "---"), ...rows.slice(1)].map((row) => `| ${row.join(" | ")} |`).join("\n")}`,
  );
}
