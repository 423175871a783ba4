// A tick of 100 animated players and 10 shots: by animation state, and by animating everyone and recording their parts.

import { readFile } from "node:fs/promises";
import { fitRig } from "hitreg/gltf";
import { AnimationMixer, Object3D, PropertyBinding, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { puppet } from "../tests/js/support/puppet.mjs";
import { seeded } from "../tests/js/support/random.mjs";
import { createScene, RANGE, TICK_MS, TICKS } from "./scene.mjs";
import { printTable, race } from "./timing.mjs";

const [PLAYERS, SHOTS_A_TICK] = [100, 10];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

/** Returns a function that poses one player with three.js. Only the tracks that move a hitbox are played. */
function animator(model, clip, { hitboxes }) {
  const root = clone(model);
  const mounts = hitboxes.map((hitbox) => {
    const bone = root.getObjectByName(PropertyBinding.sanitizeNodeName(hitbox.bone));
    const mount = new Object3D();
    mount.position.fromArray(hitbox.position).divide(bone.getWorldScale(scale));
    mount.quaternion.fromArray(hitbox.rotation ?? [0, 0, 0, 1]);
    bone.add(mount);
    return mount;
  });
  const needed = new Set(mounts);
  for (const node of needed) if (node.parent) needed.add(node.parent);
  for (const node of needed) node.children = node.children.filter((child) => needed.has(child));
  const trimmed = clip.clone().optimize();
  trimmed.tracks = trimmed.tracks.filter(({ name }) => root.getObjectByName(name.split(".")[0]));
  const mixer = new AnimationMixer(root);
  mixer.clipAction(trimmed).play();
  const parts = new Float32Array(7 * mounts.length);
  return (at, timeMs) => {
    mixer.setTime(timeMs / 1000);
    root.position.copy(at);
    root.updateMatrixWorld();
    for (const [index, mount] of mounts.entries()) {
      mount.matrixWorld.decompose(position, rotation, scale);
      position.toArray(parts, 7 * index);
      rotation.toArray(parts, 7 * index + 3);
    }
    return { position: at, parts };
  };
}

export async function benchAnimation(hitreg, { level, ground }, path) {
  const bytes = Uint8Array.from(path ? await readFile(path) : await puppet(seeded(1)));
  const [rig, { scene: model, animations }] = [
    await fitRig(bytes),
    await new GLTFLoader().parseAsync(bytes.buffer, ""),
  ];
  const { frames, shots } = createScene(ground, PLAYERS, TICKS * SHOTS_A_TICK);
  const clipOf = (id) => animations[id % animations.length];
  const animators = Array.from({ length: PLAYERS }, (_, id) => animator(model, clipOf(id), rig));
  const ways = {
    "three.js animates, and parts are recorded": (id, position, timeMs) => animators[id](position, timeMs),
    "animation state": (id, position, timeMs) => ({ position, animation: { clip: clipOf(id).name, timeMs } }),
  };
  const jobs = Object.values(ways).map((poseOf) => {
    const world = hitreg.createWorld({ level, config: { units: "meters", maxAimStepDegrees: 180 } });
    world.addRig("model", rig);
    world.addWeapon("rifle", { damage: 0, range: RANGE, cooldownMs: 0 });
    for (let id = 0; id < PLAYERS; id++) world.addPlayer(id, { rig: "model", weapon: "rifle" });
    const job = { world, hits: 0, ticks: 0 };
    job.run = () => {
      for (const [tick, poses] of frames.entries()) {
        const now = ++job.ticks * TICK_MS;
        for (let id = 0; id < PLAYERS; id++) world.setPose(id, poseOf(id, poses[id].position, now + 37 * id));
        world.tick(now);
        for (const [index, { shooter, direction }] of shots
          .slice(tick * SHOTS_A_TICK, (tick + 1) * SHOTS_A_TICK)
          .entries()) {
          job.hits += world.fire(shooter, {
            sequence: job.ticks * SHOTS_A_TICK + index,
            viewTimeMs: now - 5,
            direction,
          }).hits.length;
        }
      }
    };
    return job;
  });
  const times = race(jobs);
  const kept = 17 + 5; // The default window's ticks, and those that are kept a little longer for captures.
  printTable([
    [
      `${PLAYERS} animated players of ${rig.hitboxes.length} hitboxes, and ${SHOTS_A_TICK} shots`,
      "µs a tick",
      "Share",
      "Hits",
      "History, bytes a player a tick",
    ],
    ...Object.keys(ways).map((name, at) => [
      name,
      (times[at] / TICKS).toFixed(0),
      (times[at] / times[0]).toFixed(2),
      jobs[at].hits,
      (jobs[at].world.historyBytes() / PLAYERS / kept).toFixed(0),
    ]),
  ]);
}
