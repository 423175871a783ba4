import { hitregContender } from "./contenders.mjs";
import { createScene } from "./scene.mjs";
import { compare, printTable, quantile } from "./timing.mjs";

const [SHOTS, ROUNDS] = [4096, 60];
const median = (values) => quantile(values, 0.5);

function overhead(hitreg, level, scene, batch) {
  const jobs = [true, false].map((captures) => {
    const contender = hitregContender(hitreg, level, true, captures)(scene);
    let [round, shots] = [0, []];
    const prepare = () => {
      shots = scene.shots.slice((round++ * batch) % SHOTS).slice(0, batch);
      contender.prepare();
    };
    return { prepare, run: () => shots.forEach(contender.shoot) };
  });
  return `${(100 * (compare(jobs, (ROUNDS * SHOTS) / Math.max(batch, 512)).ratio - 1)).toFixed(1)}%`;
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
