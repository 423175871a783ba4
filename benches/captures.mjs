import { hitregContender } from "./contenders.mjs";
import { createScene } from "./scene.mjs";
import { printTable } from "./timing.mjs";

const [SHOTS, ROUNDS] = [4096, 60];
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The difference is smaller than the noise between rounds, so the two take turns, and the median of their ratios counts. */
function overhead(hitreg, level, scene, batch) {
  const pair = [true, false].map((captures) => hitregContender(hitreg, level, true, captures)(scene));
  const ratios = Array.from({ length: (ROUNDS * SHOTS) / Math.max(batch, 512) }, (_, round) => {
    const [shots, times] = [scene.shots.slice((round * batch) % SHOTS).slice(0, batch), []];
    for (const at of round % 2 ? [0, 1] : [1, 0]) {
      pair[at].prepare();
      const start = performance.now();
      shots.forEach(pair[at].shoot);
      times[at] = performance.now() - start;
    }
    return times[0] / times[1];
  });
  return `${(100 * (median(ratios) - 1)).toFixed(1)}%`;
}

function sizes(hitreg, level, scene) {
  const { world, prepare, shoot } = hitregContender(hitreg, level, true)(scene);
  prepare();
  const captures = scene.shots
    .filter((_, index) => index % 17 === 0)
    .map((shot, index) => {
      shoot(shot);
      const start = performance.now();
      return { bytes: world.capture(index + 1).length, ms: performance.now() - start };
    });
  const bytes = captures.map((capture) => capture.bytes);
  return [`${median(bytes)}, ${Math.max(...bytes)}`, median(captures.map(({ ms }) => ms)).toFixed(2)];
}

export function benchCaptures(hitreg, { level, ground }) {
  const rows = [20, 100, 1000].map((players) => {
    const scene = createScene(ground, players, SHOTS);
    return [
      players,
      overhead(hitreg, level, scene, 64),
      overhead(hitreg, level, scene, SHOTS),
      ...sizes(hitreg, level, scene),
    ];
  });
  printTable([
    ["Players", "Added to `fire`, at 64 shots a tick", "At 4,096", "Bytes: median, most", "ms to make"],
    ...rows,
  ]);
}
