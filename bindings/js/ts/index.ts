export { HitregError } from "./error.js";
export { load } from "./load.js";
export type * from "./types/api.js";
export type * from "./types/captures.js";
export type * from "./types/config.js";
export type * from "./types/definitions.js";
export type * from "./types/shots.js";
export type * from "./types/skeleton.js";
export type * from "./types/weapon.js";
