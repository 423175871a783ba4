export type { GltfSource } from "./gltf/document.js";
export { type ReadLevelOptions, readLevel } from "./gltf/level.js";
