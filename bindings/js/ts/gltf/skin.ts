// A model's skinned triangles, where a renderer draws them in the rest pose.

import type { Node, Primitive, Skin, vec3 } from "@gltf-transform/core";
import { HitregError } from "../error.js";
import { product, transformPoints } from "../matrices.js";
import { ancestorsOf } from "./bones.js";
import { numbers, type OpenFile, sceneRoots } from "./document.js";
import { morphed, triangleIndices } from "./primitive.js";
import { addScaled } from "./vectors.js";

interface Vertex {
  position: vec3;
  /** They add up to 1. */
  weights: Map<Node, number>;
  /** The one with the greatest weight. */
  bone: Node;
}

export type Triangle = [Vertex, Vertex, Vertex];

export interface SkinnedMesh {
  node: Node;
  triangles: Triangle[];
}

interface Joint {
  bone: Node;
  matrix: number[];
  /** Scaled to nothing, as exporters hide a spare part. */
  isHidden: boolean;
}

/** Those that the default scene shows or, if it shows none, all in the file. */
export function skinnedMeshes({ document, isVisible }: OpenFile): SkinnedMesh[] {
  const shownFrom = (node: Node): Node[] => (isVisible(node) ? [node, ...node.listChildren().flatMap(shownFrom)] : []);
  const shown = sceneRoots(document).flatMap(shownFrom).flatMap(meshOf);
  return shown.length > 0 ? shown : document.getRoot().listNodes().flatMap(meshOf);
}

function meshOf(node: Node): SkinnedMesh[] {
  const [skin, primitives] = [node.getSkin(), node.getMesh()?.listPrimitives() ?? []];
  const joints = skin && jointsOf(skin);
  const triangles = joints ? primitives.flatMap((primitive) => trianglesOf(node, primitive, joints)) : [];
  return triangles.length > 0 ? [{ node, triangles }] : [];
}

/** Skins that share a bone may each bind it differently. A quantised mesh's scale and offset are in these matrices too. */
function jointsOf(skin: Skin): Joint[] {
  return skin.listJoints().map((bone, index) => {
    const inverseBind = skin.getInverseBindMatrices()?.getElement(index, [] as number[]);
    const matrix = inverseBind ? product(bone.getWorldMatrix(), inverseBind) : bone.getWorldMatrix();
    return { bone, matrix, isHidden: [bone, ...ancestorsOf(bone)].some((node) => node.getScale().includes(0)) };
  });
}

function trianglesOf(node: Node, primitive: Primitive, joints: Joint[]): Triangle[] {
  const positions = primitive.getAttribute("POSITION");
  if (!positions) return [];
  const points = morphed(numbers(positions), node, primitive);
  const vertices = Array.from({ length: positions.getCount() }, (_, vertex) =>
    skinned(points.subarray(3 * vertex, 3 * vertex + 3), influencesOf(primitive, vertex, joints)),
  );
  // A point, or a line's end, is a triangle with no size.
  const indices = triangleIndices(primitive, vertices.length) ?? vertices.flatMap((_, at) => [at, at, at]);
  return Array.from({ length: indices.length / 3 }, (_, at) =>
    [0, 1, 2].map((corner) => vertices[indices[3 * at + corner] as number]),
  ).filter((corners): corners is Triangle => corners.every(Boolean));
}

/** From JOINTS_0, JOINTS_1 and so on, each of which holds four. */
function influencesOf(primitive: Primitive, vertex: number, joints: Joint[]): [Joint, number][] {
  const influences: [Joint, number][] = [];
  for (let set = 0; ; set++) {
    const [indices, weights] = ["JOINTS", "WEIGHTS"].map((name) =>
      primitive.getAttribute(`${name}_${set}`)?.getElement(vertex, [] as number[]),
    );
    if (!indices || !weights) return influences;
    for (const [at, weight] of weights.entries()) {
      if (!(weight > 0)) continue;
      const joint = joints[indices[at] as number];
      if (!joint)
        throw new HitregError("invalidValue", `source: vertex ${vertex} is bound to a joint that its skin lacks`);
      influences.push([joint, weight]);
    }
  }
}

/** Linear blend skinning. Undefined for a vertex that no bone moves, or that a hidden one moves. */
function skinned(point: Float32Array, influences: [Joint, number][]): Vertex | undefined {
  const [total, weights] = [influences.reduce((sum, [, weight]) => sum + weight, 0), new Map<Node, number>()];
  let position: vec3 = [0, 0, 0];
  for (const [{ bone, matrix, isHidden }, weight] of influences) {
    if (isHidden) return undefined;
    position = addScaled(position, [...transformPoints(point.slice(), matrix)] as vec3, weight / total);
    weights.set(bone, (weights.get(bone) ?? 0) + weight / total);
  }
  const bone = heaviest(weights);
  return bone && { position, weights, bone };
}

export function heaviest(weights: Iterable<[Node, number]>): Node | undefined {
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}
