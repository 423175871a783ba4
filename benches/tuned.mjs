// The strongest rewind that we could write in JavaScript: flat typed arrays, no allocation, a grid of players for each
// tick, and a walk of the level's tree that stops at the first triangle. It validates nothing.

import { MeshBVH, SAH } from "three-mesh-bvh";
import { RANGE, rig, TICKS } from "./scene.mjs";

const [HITBOXES, BODY_RADIUS, CELL] = [rig.hitboxes.length, 1.25, 4];
const STRIDE = 7 * HITBOXES;
/** For each hitbox: a box's half extents, or a capsule's half length between zeros; its radius; and its reach. */
const SHAPES = Float64Array.from(
  rig.hitboxes.flatMap(({ shape: { size, radius = 0, length = 0 } }) => {
    const half = size?.map((extent) => extent / 2) ?? [0, length / 2, 0];
    return [...half, radius, Math.hypot(...half) + radius];
  }),
);
const SQUARED_REACHES = Float64Array.from(rig.hitboxes, (_, hitbox) => SHAPES[5 * hitbox + 4] ** 2);
/** The origin, the direction, the distance to the nearest hit so far, and the blend. In an array, none is boxed. */
const shot = new Float64Array(8);

const offset = new Float64Array(3);
const stack = new Int32Array(64);

/** three-mesh-bvh's tree in depth-first order. A leaf has its triangles' span; any other node its second child, and -1 less its axis. */
export function flatTree(geometry) {
  const copy = geometry.clone();
  const [boxes, links, parents] = [[], [], []];
  new MeshBVH(copy, { strategy: SAH, targetLeafSize: 2 }).traverse((depth, isLeaf, box, offsetOrAxis, count) => {
    if (depth > 0) links[parents[depth - 1]] = links.length / 2;
    parents[depth] = links.length;
    boxes.push(...box);
    links.push(...(isLeaf ? [9 * offsetOrAxis, 9 * (offsetOrAxis + count)] : [0, -1 - offsetOrAxis]));
  });
  const corners = copy.toNonIndexed().attributes.position.array;
  // A corner and two edges.
  const triangles = corners.map((value, at) => (at % 9 < 3 ? value : value - corners[at - (at % 9) + (at % 3)]));
  return { boxes: Float32Array.from(boxes), links: Int32Array.from(links), triangles };
}

function meetsTriangle(all, at) {
  const dx = shot[3];
  const dy = shot[4];
  const dz = shot[5];
  const x = shot[0] - all[at];
  const y = shot[1] - all[at + 1];
  const z = shot[2] - all[at + 2];
  const nx = all[at + 4] * all[at + 8] - all[at + 5] * all[at + 7];
  const ny = all[at + 5] * all[at + 6] - all[at + 3] * all[at + 8];
  const nz = all[at + 3] * all[at + 7] - all[at + 4] * all[at + 6];
  const scale = -1 / (dx * nx + dy * ny + dz * nz);
  const distance = (x * nx + y * ny + z * nz) * scale;
  if (!(distance >= 0 && distance < shot[6])) return false;
  const cx = y * dz - z * dy;
  const cy = z * dx - x * dz;
  const cz = x * dy - y * dx;
  const u = (cx * all[at + 6] + cy * all[at + 7] + cz * all[at + 8]) * scale;
  const v = -(cx * all[at + 3] + cy * all[at + 4] + cz * all[at + 5]) * scale;
  return u >= 0 && v >= 0 && u + v <= 1;
}

function isBlocked({ boxes, links, triangles }) {
  const x = shot[0];
  const y = shot[1];
  const z = shot[2];
  const range = shot[6];
  const perX = 1 / shot[3];
  const perY = 1 / shot[4];
  const perZ = 1 / shot[5];
  const nearX = perX < 0 ? 3 : 0;
  const nearY = perY < 0 ? 4 : 1;
  const nearZ = perZ < 0 ? 5 : 2;
  const backwards = +(perX < 0) + 2 * +(perY < 0) + 4 * +(perZ < 0);
  for (let node = 0, top = 0; ; ) {
    const at = 6 * node;
    const inX = (boxes[at + nearX] - x) * perX;
    const inY = (boxes[at + nearY] - y) * perY;
    const inZ = (boxes[at + nearZ] - z) * perZ;
    const outX = (boxes[at + 3 - nearX] - x) * perX;
    const outY = (boxes[at + 5 - nearY] - y) * perY;
    const outZ = (boxes[at + 7 - nearZ] - z) * perZ;
    // Sums, where `||` or Math.max would be a branch each.
    const apart = +(inX > outY) + +(inX > outZ) + +(inY > outX) + +(inY > outZ) + +(inZ > outX) + +(inZ > outY);
    if (apart + +(outX < 0) + +(outY < 0) + +(outZ < 0) + +(inX > range) + +(inY > range) + +(inZ > range) === 0) {
      const first = links[2 * node];
      const end = links[2 * node + 1];
      if (end < 0) {
        // The nearer child is next.
        const step = ((backwards >> ~end) & 1) * (first - node - 1);
        stack[top++] = first - step;
        node += 1 + step;
        continue;
      }
      for (let next = first; next < end; next += 9) if (meetsTriangle(triangles, next)) return true;
    }
    if (top === 0) return false;
    node = stack[--top];
  }
}

/** Whether the ray enters a hitbox before the nearest hit so far. `offset` is the origin from its centre. */
function meetsHitbox(parts, from, to, shape) {
  const x = offset[0];
  const y = offset[1];
  const z = offset[2];
  const dx = shot[3];
  const dy = shot[4];
  const dz = shot[5];
  const kept = 1 - shot[7];
  let dot = 0;
  for (let at = 3; at < 7; at++) dot += parts[from + at] * parts[to + at];
  const taken = dot < 0 ? -shot[7] : shot[7];
  const i = parts[from + 3] * kept + parts[to + 3] * taken;
  const j = parts[from + 4] * kept + parts[to + 4] * taken;
  const k = parts[from + 5] * kept + parts[to + 5] * taken;
  const w = parts[from + 6] * kept + parts[to + 6] * taken;
  const two = 2 / (i * i + j * j + k * k + w * w);
  const upX = two * (i * j - w * k);
  const upY = 1 - two * (i * i + k * k);
  const upZ = two * (j * k + w * i);
  const height = x * upX + y * upY + z * upZ;
  const climb = dx * upX + dy * upY + dz * upZ;
  const half = SHAPES[shape + 1];
  const radius = SHAPES[shape + 3];
  let enter = 0;
  if (radius > 0) {
    const along = x * dx + y * dy + z * dz;
    const spare = x * x + y * y + z * z - radius * radius;
    const flat = 1 - climb * climb;
    const closing = along - height * climb;
    const tube = closing * closing - flat * (spare - height * height);
    if (tube < 0) return false;
    enter = (-closing - Math.sqrt(tube)) / flat;
    if (Math.abs(height + enter * climb) > half) {
      const cap = height + enter * climb > 0 ? half : -half;
      const ball = (along - cap * climb) * (along - cap * climb) - (spare - 2 * cap * height + cap * cap);
      if (ball < 0) return false;
      enter = cap * climb - along - Math.sqrt(ball);
    }
    if (enter < 0 && spare > height * height - Math.max(0, Math.abs(height) - half) ** 2) return false;
  } else {
    const sideX = 1 - two * (j * j + k * k);
    const sideY = two * (i * j + w * k);
    const sideZ = two * (i * k - w * j);
    const backX = two * (i * k + w * j);
    const backY = two * (j * k - w * i);
    const backZ = 1 - two * (i * i + j * j);
    const perX = 1 / (dx * sideX + dy * sideY + dz * sideZ);
    const perZ = 1 / (dx * backX + dy * backY + dz * backZ);
    const a = -(x * sideX + y * sideY + z * sideZ) * perX;
    const b = -height / climb;
    const c = -(x * backX + y * backY + z * backZ) * perZ;
    const aroundA = Math.abs(SHAPES[shape] * perX);
    const aroundB = Math.abs(half / climb);
    const aroundC = Math.abs(SHAPES[shape + 2] * perZ);
    enter = Math.max(0, a - aroundA, b - aroundB, c - aroundC);
    if (enter > a + aroundA || enter > b + aroundB || enter > c + aroundC) return false;
  }
  if (enter >= shot[6]) return false;
  shot[6] = Math.max(0, enter);
  return true;
}

function meetsPlayer(parts, from, to) {
  const dx = shot[3];
  const dy = shot[4];
  const dz = shot[5];
  const blend = shot[7];
  const ox = shot[0];
  const oy = shot[1];
  const oz = shot[2];
  // Which balls the ray touches is a coin toss to the processor, so they are gathered with no branch.
  let touched = 0;
  for (let hitbox = 0, a = from, b = to; hitbox < HITBOXES; hitbox++, a += 7, b += 7) {
    const x = ox - parts[a] - (parts[b] - parts[a]) * blend;
    const y = oy - parts[a + 1] - (parts[b + 1] - parts[a + 1]) * blend;
    const z = oz - parts[a + 2] - (parts[b + 2] - parts[a + 2]) * blend;
    const along = x * dx + y * dy + z * dz;
    touched |= +(x * x + y * y + z * z - along * along <= SQUARED_REACHES[hitbox]) << hitbox;
  }
  let isHit = false;
  for (; touched !== 0; touched &= touched - 1) {
    const hitbox = 31 - Math.clz32(touched & -touched);
    const a = from + 7 * hitbox;
    const b = to + 7 * hitbox;
    offset[0] = ox - parts[a] - (parts[b] - parts[a]) * blend;
    offset[1] = oy - parts[a + 1] - (parts[b + 1] - parts[a + 1]) * blend;
    offset[2] = oz - parts[a + 2] - (parts[b + 2] - parts[a + 2]) * blend;
    if (meetsHitbox(parts, a, b, 5 * hitbox)) isHit = true;
  }
  return isHit;
}

/** With a grid only in a crowd, where it is the faster. */
export function tunedRewind(tree, players) {
  const [lowX, , lowZ, highX, , highZ] = tree.boxes;
  const [left, top] = [lowX - 2 * CELL, lowZ - 2 * CELL];
  const [width, depth] = [highX - left, highZ - top].map((extent) => Math.ceil(extent / CELL) + 2);
  const [parts, pelvises] = [STRIDE, 3].map((numbers) => new Float32Array(TICKS * players * numbers));
  const [firsts, entries] = [new Int32Array(TICKS * width * depth), new Int32Array(TICKS * players * 8)];
  const [tested, shortlist] = [new Int32Array(players), new Int32Array(players)];
  let shots = 0;

  /** `numbers` holds every player's parts. */
  function record(tick, numbers) {
    parts.set(numbers, tick * players * STRIDE);
    firsts.fill(-1, tick * width * depth, (tick + 1) * width * depth);
    for (let player = 0, entry = tick * players * 8; player < players; player++) {
      for (let axis = 0; axis < 3; axis++)
        pelvises[3 * (tick * players + player) + axis] = numbers[player * STRIDE + axis];
      // With room for a tick's movement.
      const x = numbers[player * STRIDE] - left;
      const z = numbers[player * STRIDE + 2] - top;
      const reach = BODY_RADIUS + 0.2;
      for (let row = ((z - reach) / CELL) | 0; row <= (z + reach) / CELL; row++) {
        for (let column = ((x - reach) / CELL) | 0; column <= (x + reach) / CELL; column++, entry += 2) {
          const cell = (tick * depth + row) * width + column;
          entries[entry] = player;
          entries[entry + 1] = firsts[cell];
          firsts[cell] = entry;
        }
      }
    }
  }

  function meets(older, player) {
    const from = 3 * (older * players + player);
    const to = 3 * ((older + 1) * players + player);
    const x = pelvises[from] + (pelvises[to] - pelvises[from]) * shot[7] - shot[0];
    const y = pelvises[from + 1] + (pelvises[to + 1] - pelvises[from + 1]) * shot[7] - shot[1];
    const z = pelvises[from + 2] + (pelvises[to + 2] - pelvises[from + 2]) * shot[7] - shot[2];
    const along = x * shot[3] + y * shot[4] + z * shot[5];
    if (x * x + y * y + z * z - along * along > BODY_RADIUS * BODY_RADIUS) return false;
    if (along < -BODY_RADIUS || along - BODY_RADIUS > shot[6] || tested[player] === shots) return false;
    tested[player] = shots;
    return meetsPlayer(parts, (older * players + player) * STRIDE, ((older + 1) * players + player) * STRIDE);
  }

  function amongAll(older) {
    const dx = shot[3];
    const dz = shot[5];
    const offset = shot[0] * dz - shot[2] * dx;
    const reach = (BODY_RADIUS + 0.2) * Math.sqrt(dx * dx + dz * dz);
    let count = 0;
    for (let player = 0, at = 3 * older * players; player < players; player++, at += 3) {
      shortlist[count] = player;
      count += +(Math.abs(pelvises[at] * dz - pelvises[at + 2] * dx - offset) <= reach);
    }
    let target = -1;
    for (let at = 0; at < count; at++) if (meets(older, shortlist[at])) target = shortlist[at];
    return target;
  }

  function alongGrid(older) {
    const perX = CELL / shot[3];
    const perZ = CELL / shot[5];
    const x = (shot[0] - left) / CELL;
    const z = (shot[2] - top) / CELL;
    let column = x | 0;
    let row = z | 0;
    let target = -1;
    let nextX = (column + +(perX > 0) - x) * perX;
    let nextZ = (row + +(perZ > 0) - z) * perZ;
    while (column >>> 0 < width && row >>> 0 < depth) {
      for (let entry = firsts[(older * depth + row) * width + column]; entry >= 0; entry = entries[entry + 1])
        if (meets(older, entries[entry])) target = entries[entry];
      if (nextX > shot[6] && nextZ > shot[6]) break;
      if (nextX < nextZ) {
        column += perX > 0 ? 1 : -1;
        nextX += Math.abs(perX);
      } else {
        row += perZ > 0 ? 1 : -1;
        nextZ += Math.abs(perZ);
      }
    }
    return target;
  }

  function shoot({ shooter, tick, origin, direction }) {
    const older = tick | 0;
    shot[0] = origin.x;
    shot[1] = origin.y;
    shot[2] = origin.z;
    shot[3] = direction.x;
    shot[4] = direction.y;
    shot[5] = direction.z;
    shot[6] = RANGE;
    shot[7] = tick - older;
    tested[shooter] = ++shots;
    const target = players > 150 ? alongGrid(older) : amongAll(older);
    return target >= 0 && !isBlocked(tree) ? target : undefined;
  }

  return { record, shoot };
}

const allParts = (poses) => Float32Array.from(poses.flatMap(({ parts }) => [...parts]));

export function handTuned(geometry) {
  const tree = flatTree(geometry);
  return ({ players, frames }) => {
    const rewind = tunedRewind(tree, players);
    for (const [tick, poses] of frames.entries()) rewind.record(tick, allParts(poses));
    return rewind;
  };
}
