import { HitregError, messageOf, requireBoolean, requireKeys } from "./error.js";
import { glue as scalarGlue } from "./generated/glue-scalar.js";
import { glue as simdGlue } from "./generated/glue-simd.js";
import { HitregInstance } from "./hitreg.js";
import type { Hitreg, LoadOptions } from "./types/api.js";
import { type Glue, Wasm } from "./wasm.js";

/** A module with one function type, which takes a v128. Only an engine with SIMD accepts it. */
const SIMD_PROBE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

const compiled = new Map<boolean, Promise<WebAssembly.Module>>();

/** A new, independent instance of the wasm. */
export async function load(options: LoadOptions = {}): Promise<Hitreg> {
  requireKeys("options", options, ["simd"]);
  const simd = requireBoolean("options.simd", options.simd ?? WebAssembly.validate(SIMD_PROBE));
  // Bundlers find the files by these two expressions, so each is spelled out.
  const url = simd ? new URL("./hitreg.simd.wasm", import.meta.url) : new URL("./hitreg.scalar.wasm", import.meta.url);
  try {
    const module = compiled.get(simd) ?? readBytes(url).then((bytes) => WebAssembly.compile(bytes));
    compiled.set(simd, module);
    const glue = (simd ? simdGlue : scalarGlue)() as Glue;
    return new HitregInstance(new Wasm(glue, await glue({ module_or_path: await module })), simd);
  } catch (cause) {
    compiled.delete(simd);
    throw new HitregError("loadFailed", `could not load ${url}: ${messageOf(cause)}`, { cause });
  }
}

async function readBytes(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:" && "process" in globalThis) {
    // Named through a variable, so that a bundler for the browser leaves it alone.
    const fileSystem = "node:fs/promises";
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ fileSystem)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
