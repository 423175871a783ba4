// The moments around one shot: where each player was, and where they looked.

import type { Figure, Id, Replay, Scene, Vec3Like, View } from "hitreg";
import type { Vector3 } from "three";
import type { Frame } from "../sources/source.js";
import { point } from "./stage.js";

type Posed = Figure & { eye: Vector3; aim: Vector3 };
type Track = { timeMs: number; figure: Figure }[];

/** A capture has a player's hitboxes at one time, and their eye at each. So the hitboxes are carried along with the eye. */
function trackOf(figure: Figure, views: View[]): Track {
  return views.map(({ timeMs, eye, aim }) => {
    const shift = point(eye).sub(point(figure.eye));
    const hitboxes = figure.hitboxes.map((hitbox) => ({ ...hitbox, position: point(hitbox.position).add(shift) }));
    return { timeMs, figure: { ...figure, hitboxes, eye, aim } };
  });
}

function blend(from: Figure, to: Figure, share: number): Posed {
  const between = (a?: Vec3Like, b?: Vec3Like): Vector3 => point(a).lerp(point(b ?? a), share);
  const hitboxes = from.hitboxes.map((hitbox, at) => ({
    ...hitbox,
    position: between(hitbox.position, to.hitboxes[at]?.position),
  }));
  return { ...from, hitboxes, eye: between(from.eye, to.eye), aim: between(from.aim, to.aim).normalize() };
}

export class Clip {
  readonly startMs: number;
  readonly endMs: number;
  readonly #tracks = new Map<Id, Track>();
  readonly #frames: Frame[];
  readonly #replay: Replay;

  /** With no frames from the match, it has only what the capture holds. */
  constructor(replay: Replay, frames: Frame[]) {
    [this.#replay, this.#frames] = [replay, frames];
    const { shooter, trails, rewound, present } = replay.scene;
    for (const { timeMs, present } of frames)
      for (const figure of present.players)
        this.#tracks.set(figure.id, [...(this.#tracks.get(figure.id) ?? []), { timeMs, figure }]);
    for (const { id, views } of frames.length > 0 ? [] : trails) {
      const figure = [...rewound.players, ...present.players].find((one) => one.id === id);
      if (figure) this.#tracks.set(id, trackOf(figure, views));
    }
    if (shooter && frames.length === 0) this.#tracks.set(shooter.figure.id, trackOf(shooter.figure, shooter.views));
    const { oldestMs, receivedMs } = replay.explanation.time;
    this.startMs = frames[0]?.timeMs ?? oldestMs ?? receivedMs;
    this.endMs = Math.max(receivedMs, frames.at(-1)?.timeMs ?? receivedMs);
  }

  /** Before their track and after it, they stand at its ends. */
  figureAt(id: Id, timeMs: number): Posed | undefined {
    const track = this.#tracks.get(id) ?? [];
    const at = Math.max(
      0,
      track.findLastIndex((sample) => sample.timeMs <= timeMs),
    );
    const [from, to = from] = [track[at], track[at + 1]];
    if (!from || !to) return undefined;
    return blend(from.figure, to.figure, Math.max(0, (timeMs - from.timeMs) / (to.timeMs - from.timeMs || Infinity)));
  }

  /** A player's aim at each tick up to a time. */
  aimsOf(id: Id, untilMs: number): Vector3[] {
    return (this.#tracks.get(id) ?? [])
      .filter(({ timeMs }) => timeMs <= untilMs)
      .map(({ figure }) => point(figure.aim));
  }

  sceneAt(timeMs: number, without: Id): Scene {
    const frame = this.#frames.findLast((frame) => frame.timeMs <= timeMs) ?? this.#frames[0];
    const ids = frame?.present.players.map(({ id }) => id) ?? [...this.#tracks.keys()];
    const players = ids.flatMap((id) => (id === without ? [] : (this.figureAt(id, timeMs) ?? [])));
    return { ...(frame?.present ?? this.#replay.scene.rewound), players };
  }
}
