import { HitregError, messageOf } from "./error.js";
import { type Call, type Calls, ErrorCodeNames, LimitCode } from "./generated/abi.js";

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  hitreg_input(length: number): number;
  hitreg_output(): number;
}

export interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<Exports>;
  encode(value: unknown): Uint8Array;
  decode(tree: Uint8Array): unknown;
  simd(): boolean;
  spare(bytes: number): void;
}

/** Room for any per-tick or per-shot input, so that those calls never have to ask for it. */
const USUAL_INPUT_BYTES = 4 * LimitCode.players + 4096;

/** One instance's memory and calls. Its views never leave the binding. */
export class Wasm {
  readonly calls: Exports;
  view!: DataView;
  floats!: Float32Array;
  /** Where the next call's input goes. */
  input = 0;
  #bytes: Uint8Array = new Uint8Array();
  #trap: HitregError | undefined;
  #room = 0;
  #output = 0;
  #longestOutput = 0;
  readonly #glue: Glue;

  constructor(glue: Glue, exports: Exports) {
    this.#glue = glue;
    this.calls = exports;
    this.#reserve(0);
  }

  /** Makes a call on the input that has been written, and returns how many bytes it wrote. */
  call(call: Call, handle: number, length: number): number {
    if (this.#trap) throw this.#trap;
    let result: number;
    try {
      result = call(handle, length);
    } catch (cause) {
      throw this.#trapped(cause);
    }
    if (result >>> 0 > this.#longestOutput || this.#bytes.length === 0) this.#follow(result);
    return result;
  }

  /** Makes a call whose input is these parts, one after another. */
  callWith(call: Call, handle: number, ...parts: Uint8Array[]): number {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    this.makeRoom("input", length);
    let at = this.input;
    for (const part of parts) {
      this.#bytes.set(part, at);
      at += part.length;
    }
    try {
      return this.call(call, handle, length);
    } finally {
      if (length > USUAL_INPUT_BYTES && !this.#trap) this.#reserve(0);
    }
  }

  /** A function that makes the call the first time, and then does nothing. */
  disposer(call: Call, handle: number): () => void {
    let disposed = false;
    return () => {
      if (!disposed) this.call(call, handle, 0);
      disposed = true;
    };
  }

  /** For an input that is longer than usual. It may move `input` and the views. */
  makeRoom(field: string, length: number): void {
    if (length > LimitCode.inputBytes) throw tooMuchInput(field);
    if (length > this.#room) this.#reserve(length);
  }

  /** The first bytes of the input, for a header that `callWith` is to put in front of trees. */
  written(length: number): Uint8Array {
    return this.#bytes.slice(this.input, this.input + length);
  }

  /** Where the last call's output is. */
  output(): number {
    return this.#output;
  }

  outputWord(): number {
    return this.view.getUint32(this.output(), true);
  }

  outputBytes(length: number): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(this.output(), this.output() + length);
  }

  outputTree(length: number): unknown {
    const tree = this.outputBytes(length);
    return this.#guarded(() => this.#glue.decode(tree));
  }

  /** The value tree of data that has been through `plain`. */
  tree(value: unknown): Uint8Array {
    return this.#guarded(() => this.#glue.encode(value));
  }

  /** After a call that failed, or that may have moved the output or the memory. */
  #follow(result: number): void {
    if (this.#bytes.length === 0) this.#refreshViews();
    this.#output = this.calls.hitreg_output() >>> 0;
    if (result < 0) throw this.#failure(result);
    this.#longestOutput = Math.max(this.#longestOutput, result);
  }

  #reserve(length: number): void {
    this.#room = Math.max(length, USUAL_INPUT_BYTES);
    this.input = this.#guarded(() => this.calls.hitreg_input(this.#room) >>> 0);
  }

  #guarded<T>(work: () => T): T {
    if (this.#trap) throw this.#trap;
    try {
      return work();
    } catch (cause) {
      throw this.#trapped(cause);
    } finally {
      if (this.#bytes.length === 0) this.#refreshViews();
    }
  }

  /** Growing the memory empties every view of it. It can cost V8 a full collection too, so it is done in strides. */
  #refreshViews(): void {
    if (!this.#trap) this.#glue.spare(this.calls.memory.buffer.byteLength / 8);
    const { buffer } = this.calls.memory;
    this.#bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.floats = new Float32Array(buffer);
  }

  #failure(result: number): HitregError {
    const start = this.output() + 4;
    const message = new TextDecoder().decode(this.#bytes.subarray(start, start + this.outputWord()));
    return new HitregError(ErrorCodeNames[-result] as string, message);
  }

  /** After a trap the instance's memory may be half-changed, so it gives no more answers. */
  #trapped(cause: unknown): HitregError {
    const message = `this instance of hitreg has stopped (${messageOf(cause)}); call load() for a new one`;
    this.#trap = new HitregError("trapped", message, { cause });
    this.#refreshViews();
    return this.#trap;
  }
}

export function tooMuchInput(field: string): HitregError {
  return new HitregError("limit", `${field}: is past the limit of ${LimitCode.inputBytes >> 20} MB for one call`);
}
