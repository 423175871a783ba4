export type { GltfSource } from "./gltf/document.js";
export { type FitRigOptions, fitRig } from "./gltf/fit.js";
export { type ReadLevelOptions, readLevel } from "./gltf/level.js";
export { readSkeleton } from "./gltf/skeleton.js";
