// The glTF reader passes over a number that names nothing, and reads past the end of a view. Either would move a wall.

import { Accessor, GLB_BUFFER, type JSONDocument } from "@gltf-transform/core";
import { describe, HitregError } from "../error.js";

function damaged(what: string): HitregError {
  return new HitregError("syntax", `source: ${what}`);
}

function named<T>(list: T[] | undefined, kind: string, index: number | undefined): T | undefined {
  if (index === undefined) return undefined;
  const item = list?.[index];
  if (!item) throw damaged(`it names ${kind} ${describe(index)}, and has no such one`);
  return item;
}

export function requireIntact({ json, resources }: JSONDocument): void {
  for (const { uri = GLB_BUFFER, byteLength } of json.buffers ?? []) {
    if ((resources[uri]?.length ?? byteLength) < byteLength)
      throw damaged(`its buffer ${uri === GLB_BUFFER ? "chunk" : describe(uri)} is cut short`);
  }
  for (const [index, { bufferView, byteOffset = 0, count, type, componentType }] of (json.accessors ?? []).entries()) {
    const view = named(json.bufferViews, "buffer view", bufferView);
    if (!view) continue;
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const room = (named(json.buffers, "buffer", view.buffer)?.byteLength ?? 0) - (view.byteOffset ?? 0);
    if (byteOffset + (count - 1) * (view.byteStride ?? size) + size > Math.min(view.byteLength, room))
      throw damaged(`its accessor ${index} runs past its data`);
  }
  named(json.scenes, "scene", json.scene);
  for (const { mesh } of json.nodes ?? []) named(json.meshes, "mesh", mesh);
  for (const { attributes, indices } of (json.meshes ?? []).flatMap(({ primitives }) => primitives)) {
    for (const accessor of [attributes.POSITION, indices]) named(json.accessors, "accessor", accessor);
  }
}
