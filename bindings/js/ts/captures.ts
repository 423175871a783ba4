// What worlds and playbacks share, and playbacks themselves.

import { HitregError, requireNumber, wrongType } from "./error.js";
import { type Call, LimitCode, TimeAt } from "./generated/abi.js";
import type { Playback, Scene } from "./types/captures.js";
import type { Wasm } from "./wasm.js";

const MOST_BYTES = { capture: LimitCode.captureBytes, recording: LimitCode.recordingBytes };

/** A file's bytes. One that is too long is refused here, before it is copied into the wasm's memory for good. */
export function fileBytes(kind: keyof typeof MOST_BYTES, file: Uint8Array | ArrayBuffer): Uint8Array {
  if (!(file instanceof ArrayBuffer || ArrayBuffer.isView(file))) throw wrongType(kind, "the bytes of a file", file);
  if (file.byteLength > MOST_BYTES[kind])
    throw new HitregError("limit", `${kind}: is past the limit of ${MOST_BYTES[kind] >> 20} MB`);
  return file instanceof ArrayBuffer
    ? new Uint8Array(file)
    : new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
}

export function captureOf(wasm: Wasm, call: Call, handle: number, shot: number): Uint8Array<ArrayBuffer> {
  wasm.view.setFloat64(wasm.input, requireNumber("shot", shot), true);
  return wasm.outputBytes(wasm.call(call, handle, Float64Array.BYTES_PER_ELEMENT));
}

export function sceneOf(wasm: Wasm, call: Call, handle: number, timeMs: number | undefined): Scene {
  wasm.view.setFloat64(wasm.input + TimeAt.ms, requireNumber("timeMs", timeMs ?? 0), true);
  return wasm.outputTree(wasm.call(call, handle, timeMs === undefined ? 0 : TimeAt.end)) as Scene;
}

export function openPlayback(wasm: Wasm, recording: Uint8Array | ArrayBuffer): Playback {
  const { calls } = wasm;
  wasm.callWith(calls.hitreg_playback_open, 0, fileBytes("recording", recording));
  const handle = wasm.outputWord();
  const ask = (call: Call): unknown => wasm.outputTree(wasm.call(call, handle, 0));
  let disposed = false;
  return {
    ...(ask(calls.hitreg_playback_contents) as Playback),
    step: () => ask(calls.hitreg_playback_step) as ReturnType<Playback["step"]>,
    capture: (shot) => captureOf(wasm, calls.hitreg_playback_capture, handle, shot),
    scene: (timeMs) => sceneOf(wasm, calls.hitreg_playback_scene, handle, timeMs),
    dispose(): void {
      if (!disposed) wasm.call(calls.hitreg_playback_dispose, handle, 0);
      disposed = true;
    },
  };
}
