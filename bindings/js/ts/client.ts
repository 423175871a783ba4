export { createClient } from "./client/client.js";
export { createServer } from "./client/server.js";
export type * from "./types/client.js";
