// Draws levels, scenes and captures. The colours are Okabe and Ito's, and each look differs in form as well, so none
// depends on telling colours apart.

import { BufferGeometry, LineBasicMaterial, LineSegments, Mesh } from "three";
import { requireKeys, wrongType } from "../error.js";
import type { Hitbox, LevelDef, Replay, Scene, ShotScene, Solid } from "../generated/types.js";
import { studLength } from "../net/math.js";
import { addBall, addRod, addShape, type Drawing, fill, flat, marker, named, type Style } from "./drawing.js";
import { geometryOfMesh, placed, vector } from "./shapes.js";

export type { Drawing };

/** The present is solid and pale, the rewound time is orange glass, and what the client saw is a blue cage. */
export type Look = "present" | "rewound" | "seen";

const COLOURS = {
  present: 0xd9dee6,
  rewound: 0xe69f00,
  seen: 0x56b4e9,
  ray: 0xf0e442,
  miss: 0xcc79a7,
  origin: 0x009e73,
  level: 0x47505e,
  shield: 0x0072b2,
  volume: 0xd55e00,
};

const STYLES = {
  present: { color: COLOURS.present, opacity: 1 },
  rewound: { color: COLOURS.rewound, opacity: 0.7, glow: 0.35 },
  seen: { color: COLOURS.seen, opacity: 0.16, ink: COLOURS.seen, isCage: true },
  level: { color: COLOURS.level, opacity: 1, ink: 0x6f7b8d },
  volume: { color: COLOURS.volume, opacity: 0.2, glow: 0.6, ink: COLOURS.volume, isCage: true },
  glass: { color: 0xbfeff5, opacity: 0.15, ink: 0xbfeff5, isCage: true },
  smoke: { color: 0x9aa0a8, opacity: 0.45, glow: 0.5 },
  /** It stops neither shots nor sight. */
  clip: { color: COLOURS.level, opacity: 0.08, ink: 0x6f7b8d, isCage: true },
} satisfies Record<string, Style>;
const LOOKS = ["present", "rewound", "seen"] as const;
/** A ray widens by this much for each unit, so that it looks the same along its length from its own origin. */
const RAY_SLOPE = 0.0007;

/** A shield is dark blue in a white cage, and as clear as the rest of its player. */
function styleOfHitbox({ blocks }: Hitbox, look: Look): Style {
  return blocks ? { ...STYLES[look], color: COLOURS.shield, ink: 0xffffff, isCage: true } : STYLES[look];
}

function styleOfGeometry({ blocks = ["shots", "sight"] }: Pick<Solid, "blocks">, look: Look | "level"): Style {
  if (blocks.includes("shots")) return STYLES[blocks.includes("sight") ? look : "glass"];
  return STYLES[blocks.includes("sight") ? "smoke" : "clip"];
}

export function drawLevel({ meshes = [], solids = [] }: LevelDef): Drawing {
  const drawing = named("level");
  for (const mesh of meshes) {
    const geometry = drawing.own(() => geometryOfMesh(mesh));
    drawing.add(placed(new Mesh(geometry, fill(drawing, styleOfGeometry(mesh, "level"), true)), mesh));
  }
  for (const solid of solids) addShape(drawing, solid, styleOfGeometry(solid, "level"));
  return drawing;
}

/** Hitboxes, moving solids, projectiles, blasts and blows. To draw every frame, hand back the last drawing, which is reused. */
export function drawScene(
  { players, solids, projectiles, volumes = [] }: Scene,
  look: Look,
  drawing: Drawing = named(look),
): Drawing {
  if (!LOOKS.includes(look)) throw wrongType("look", '"present", "rewound" or "seen"', look);
  drawing.clear();
  for (const hitbox of players.flatMap(({ hitboxes }) => hitboxes))
    addShape(drawing, hitbox, styleOfHitbox(hitbox, look));
  for (const solid of solids) addShape(drawing, solid, styleOfGeometry(solid, look));
  for (const volume of volumes) addShape(drawing, volume, STYLES.volume);
  for (const { from, to } of projectiles)
    addRod(drawing, [from, to], 0.03 * vector(to).distanceTo(from), flat(drawing, COLOURS.ray), 0);
  return drawing;
}

/**
 * A replayed capture, in world space. Its children are named "level", "present", "rewound", "seen", "trails", "shooter",
 * "origin" and "rays", the last three only for a claim that points somewhere. A blast or a blow is in "volumes".
 * With `level: false` the captured geometry is left out, for a scene that has the whole level.
 */
export function drawCapture(replay: Replay, options: { level?: boolean } = {}): Drawing {
  if (!replay?.scene) throw wrongType("replay", "what hitreg.replay(capture) returns", replay);
  requireKeys("options", options, ["level"]);
  const [{ scene }, drawing, stud] = [replay, named("capture"), studLength(replay.config.units)];
  if (options.level !== false) drawing.add(drawLevel(scene.level));
  for (const look of LOOKS) drawing.add(drawScene({ ...scene[look], volumes: [] }, look));
  const volumes = LOOKS.flatMap((look) => scene[look].volumes ?? []);
  if (volumes.length > 0)
    drawing.add(drawScene({ players: [], solids: [], projectiles: [], volumes }, "present", named("volumes")));
  const trails = named("trails");
  for (const point of scene.trails.flatMap(({ points }) => points))
    addBall(trails, point, 0.09 * stud, flat(trails, COLOURS.present));
  drawing.add(trails);
  if (scene.shooter) {
    const body = drawScene(
      { players: [scene.shooter.figure], solids: [], projectiles: [] },
      "present",
      named("shooter"),
    );
    drawing.add(body, drawOrigin(scene.shooter, stud), drawRays(scene.shooter, replay, stud));
  }
  return drawing;
}

type Shooter = NonNullable<ShotScene["shooter"]>;

function drawOrigin({ origin, camera, muzzlePath, originTolerance }: Shooter, stud: number): Drawing {
  const drawing = named("origin");
  const [solid, glass] = [marker(drawing, COLOURS.origin), marker(drawing, COLOURS.origin, 0.35)];
  for (const [at, point] of muzzlePath.entries())
    addRod(drawing, [muzzlePath[at - 1] ?? point, point], 0.05 * stud, solid);
  const nearest = muzzlePath.reduce(
    (best, point) => (vector(point).distanceTo(origin) < vector(best).distanceTo(origin) ? point : best),
    muzzlePath[0] ?? origin,
  );
  if (originTolerance) addBall(drawing, nearest, originTolerance, glass);
  if (vector(nearest).distanceTo(origin) > (originTolerance ?? Infinity))
    addRod(drawing, [nearest, origin], 0.06 * stud, marker(drawing, COLOURS.miss));
  if (camera) addRod(drawing, [camera, origin], 0.03 * stud, glass);
  addBall(drawing, origin, 0.14 * stud, marker(drawing, COLOURS.ray));
  return drawing;
}

function drawRays({ origin, ends }: Shooter, { verdict, explanation }: Replay, stud: number): Drawing {
  const drawing = named("rays");
  const [beam, spark] = [
    flat(drawing, COLOURS.ray, verdict.status === "rejected" ? 0.4 : 1),
    flat(drawing, COLOURS.ray),
  ];
  for (const { position, distance, struck } of ends) {
    addRod(drawing, [origin, position], Math.min(RAY_SLOPE * distance, 0.06 * stud), beam, 0.1);
    if (struck !== "nothing") addBall(drawing, position, 0.16 * stud, spark);
  }
  // From afar a rod is thinner than a pixel, and a line never is.
  const points = ends.flatMap(({ position }) => [vector(origin), vector(position)]);
  const ink = drawing.own(
    () => new LineBasicMaterial({ color: COLOURS.ray, opacity: beam.opacity, transparent: true }),
  );
  drawing.add(
    new LineSegments(
      drawing.own(() => new BufferGeometry().setFromPoints(points)),
      ink,
    ),
  );
  const landings = explanation.ending?.landings ?? explanation.flight?.landings ?? [];
  for (const { position } of explanation.ending?.landings ?? [])
    addRod(drawing, [origin, position], 0.03 * stud, flat(drawing, COLOURS.ray, 0.4));
  for (const { position } of landings) addBall(drawing, position, 0.3 * stud, spark);
  const nearest = explanation.miss?.nearest;
  if (nearest && nearest.gap > 0) {
    addRod(drawing, [nearest.passed, nearest.position], 0.06 * stud, marker(drawing, COLOURS.miss));
    addBall(drawing, nearest.passed, 0.12 * stud, marker(drawing, COLOURS.miss));
  }
  return drawing;
}
