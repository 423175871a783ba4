import { Document, NodeIO } from "@gltf-transform/core";
import { Matrix4, Quaternion } from "three";

const BONES = [
  ["hips", undefined, [0, 100, 0], [15, 10, 10]],
  ["spine", "hips", [0, 10, 0], [18, 45, 11]],
  ["head", "spine", [0, 50, 0], [10, 22, 10]],
  ["arm", "spine", [25, 40, 0], [4, 55, 4]],
  ["finger", "arm", [0, 55, 0], [1, 6, 1]],
  ["leg", "hips", [10, 0, 0], [7, -95, 7]],
];

/** A skinned .glb in centimetres under a node that scales it to metres, with a clip for each kind of interpolation. */
export async function puppet(random) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values, Kind = Float32Array) =>
    document.createAccessor().setType(type).setBuffer(buffer).setArray(Kind.from(values));
  const armature = document.createNode("Armature").setScale([0.01, 0.01, 0.01]);
  const skin = document.createSkin();
  const nodes = new Map();
  for (const [name, parent, position] of BONES) {
    nodes.set(name, document.createNode(name).setTranslation(position));
    (nodes.get(parent) ?? armature).addChild(nodes.get(name));
    skin.addJoint(nodes.get(name));
  }
  const worlds = BONES.map(([name]) => new Matrix4().fromArray(nodes.get(name).getWorldMatrix()));
  skin.setInverseBindMatrices(
    accessor(
      "MAT4",
      worlds.flatMap((world) => world.clone().invert().elements),
    ),
  );
  const corners = BONES.flatMap(([name, , , [x, y, z]]) => {
    const [left, up, back] = nodes.get(name).getWorldTranslation();
    return [
      [-x, 0, -z],
      [x, 0, z],
      [0, y, 0],
    ].flatMap(([x, y, z]) => [left + x / 100, up + y / 100, back + z / 100]);
  });
  const primitive = document.createPrimitive().setAttribute("POSITION", accessor("VEC3", corners));
  const perVertex = (value) => BONES.flatMap((_, joint) => [0, 1, 2].flatMap(() => [value(joint), 0, 0, 0]));
  primitive.setAttribute(
    "JOINTS_0",
    accessor(
      "VEC4",
      perVertex((joint) => joint),
      Uint8Array,
    ),
  );
  primitive.setAttribute(
    "WEIGHTS_0",
    accessor(
      "VEC4",
      perVertex(() => 1),
    ),
  );
  document
    .createScene()
    .addChild(armature)
    .addChild(document.createNode("skin").setSkin(skin).setMesh(document.createMesh().addPrimitive(primitive)));

  for (const interpolation of ["LINEAR", "STEP", "CUBICSPLINE"]) {
    const animation = document.createAnimation(interpolation);
    const track = (node, path, key) => {
      const keys = [0, 1, 2]
        .map(key)
        .flatMap((value) =>
          interpolation === "CUBICSPLINE"
            ? [random.list(value.length, 0.5), value, random.list(value.length, 0.5)]
            : [value],
        );
      const sampler = document
        .createAnimationSampler()
        .setInterpolation(interpolation)
        .setInput(accessor("SCALAR", [0.1, 0.6, 1.3]));
      sampler.setOutput(accessor(path === "rotation" ? "VEC4" : "VEC3", keys.flat()));
      animation
        .addSampler(sampler)
        .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
    };
    for (const node of nodes.values())
      track(node, "rotation", () => new Quaternion(...random.list(3, 0.8), 1).normalize().toArray());
    track(nodes.get("hips"), "translation", () => random.list(3, 100));
    track(nodes.get("spine"), "scale", () => random.list(3, 0.3).map((change) => 1 + change));
  }
  return new NodeIO().writeBinary(document);
}
