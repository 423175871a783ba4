// What a file is, and how large it may be.

import { LimitCode } from "../generated/abi.js";

type Kind = "capture" | "recording" | undefined;

/** By a file's first bytes. */
export function kindOf(bytes: Uint8Array): Kind {
  const mark = String.fromCharCode(...bytes.subarray(0, 7));
  return mark === "hitregC" ? "capture" : mark === "hitregR" ? "recording" : undefined;
}

export const isLevelName = (name: string): boolean => /\.(glb|gltf|obj)$/i.test(name);

/** A log, a record or a level may be as large as a recording. */
export const mostBytesOf = (kind?: Kind): number =>
  kind === "capture" ? LimitCode.captureBytes : LimitCode.recordingBytes;

/** For a file that has not been read yet. */
export function requireFits(size: number, mostBytes: number): void {
  if (size > mostBytes) throw new Error(`it is past the limit of ${mostBytes / 2 ** 20} MB`);
}
