import {
  type Accessor,
  type Document,
  type JSONDocument,
  Logger,
  type mat4,
  type Node,
  NodeIO,
  WebIO,
} from "@gltf-transform/core";
import { describe, HitregError, messageOf, wrongType } from "../error.js";
import { requireIntact } from "./damage.js";

/**
 * A path or URL, the bytes of a .glb or of a .gltf with nothing outside it, a .gltf's JSON with its buffers by URI, or a
 * document that is already open.
 */
export type GltfSource = string | URL | Uint8Array | ArrayBuffer | JSONDocument | Document;

export interface OpenFile {
  document: Document;
  /** A node's per-instance TRANSLATION, ROTATION and SCALE, if it is instanced. */
  instances(node: Node): Record<string, Accessor> | undefined;
  /** A node's own matrix as the file gives it. A Document keeps only its parts, which a flat or sheared one lacks. */
  matrix(node: Node): mat4;
  /** A node's own KHR_node_visibility. One that is false hides its descendants too. */
  isVisible(node: Node): boolean;
}

const [INSTANCING, DRACO] = ["EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression"];
const VISIBILITY = "KHR_node_visibility";
/** Extensions that change no vertex, or that are dealt with here. */
const HARMLESS =
  /^(KHR|EXT|MSFT)_(materials?_|texture_|lights_|mesh_quantization|mesh_gpu_instancing|node_visibility|xmp)/;

export async function open(source: GltfSource): Promise<OpenFile> {
  if (typeof source === "object" && source !== null && "getRoot" in source) {
    return {
      document: source,
      instances: instancesOfOpenDocument,
      matrix: (node) => node.getMatrix(),
      isVisible: (node) => (node.getExtension(VISIBILITY) as { getVisible(): boolean } | null)?.getVisible() !== false,
    };
  }
  const inNode = "process" in globalThis;
  const io = (inNode && !/^https?:/.test(nameOf(source)) ? new NodeIO() : new WebIO()).setLogger(
    new Logger(Logger.Verbosity.SILENT),
  );
  try {
    const file = await readFile(io.setStrictResources(false), source);
    keepGeometryOnly(file);
    requireIntact(file);
    const document = await io.readJSON(file);
    return withFile(file, document);
  } catch (cause) {
    if (cause instanceof HitregError) throw cause;
    const name = nameOf(source) ? describe(nameOf(source).slice(-64)) : "these bytes";
    const code = (cause as { code?: unknown }).code === "ENOENT" ? "notFound" : "syntax";
    const why = cause instanceof RangeError ? "it is cut short or damaged" : messageOf(cause);
    throw new HitregError(code, `source: could not read ${name} as glTF: ${why}`, { cause });
  }
}

function nameOf(source: GltfSource): string {
  if (source instanceof URL && source.protocol === "file:") {
    return decodeURIComponent(source.pathname).replace(/^\/(?=[A-Za-z]:)/, "");
  }
  return typeof source === "string" || source instanceof URL ? String(source) : "";
}

async function readFile(io: NodeIO | WebIO, source: GltfSource): Promise<JSONDocument> {
  if (nameOf(source)) return io.readAsJSON(nameOf(source));
  if (typeof source === "object" && source !== null && "json" in source)
    return { json: { ...source.json }, resources: { ...source.resources } };
  if (!(source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
    throw wrongType("source", "a path, a URL, bytes or a Document", source);
  }
  // A copy, since the reader needs its bytes aligned.
  const bytes = Uint8Array.from(source instanceof ArrayBuffer ? new Uint8Array(source) : source);
  if (new TextDecoder().decode(bytes.subarray(0, 4)) === "glTF") return io.binaryToJSON(bytes);
  return { json: JSON.parse(new TextDecoder().decode(bytes)), resources: {} };
}

/** A server has no use for textures, and must not fail for want of one. */
function keepGeometryOnly({ json, resources }: JSONDocument): void {
  // Some exporters forget to say that Draco is required, and its accessors would then read as zeros.
  const isPacked =
    json.extensionsUsed?.includes(DRACO) && json.accessors?.some((each) => each.bufferView === undefined);
  const needed = isPacked ? DRACO : json.extensionsRequired?.find((name) => !HARMLESS.test(name));
  if (needed) {
    const mend = "export it without, or open it with that extension and instancing registered, and pass the Document";
    throw new HitregError("invalidValue", `source: the file needs the extension ${describe(needed)}; ${mend}`);
  }
  const missing = json.buffers?.find(({ uri }) => uri && !uri.startsWith("data:") && !resources[uri]);
  if (missing)
    throw new HitregError(
      "notFound",
      `source: its buffer ${describe(missing.uri)} is a separate file; pass a path, and keep the two together`,
    );
  const materials = json.materials?.map(({ name }) => ({ name }));
  Object.assign(json, { extensionsRequired: [], images: [], textures: [], materials });
}

function withFile({ json }: JSONDocument, document: Document): OpenFile {
  const [accessors, nodes] = [document.getRoot().listAccessors(), document.getRoot().listNodes()];
  const written = new Map(nodes.map((node, index) => [node, json.nodes?.[index]]));
  return {
    document,
    matrix: (node) => (written.get(node)?.matrix as mat4 | undefined) ?? node.getMatrix(),
    isVisible: (node) =>
      (written.get(node)?.extensions?.[VISIBILITY] as { visible?: boolean } | undefined)?.visible !== false,
    instances(node) {
      const extension = written.get(node)?.extensions?.[INSTANCING] as { attributes?: object } | undefined;
      const attributes = Object.entries(extension?.attributes ?? {});
      return extension && Object.fromEntries(attributes.map(([name, index]) => [name, accessors[index] as Accessor]));
    },
  };
}

function instancesOfOpenDocument(node: Node): Record<string, Accessor> | undefined {
  type Instancing = { listSemantics(): string[]; getAttribute(name: string): Accessor };
  const extension = node.getExtension(INSTANCING) as Instancing | null;
  return extension
    ? Object.fromEntries(extension.listSemantics().map((name) => [name, extension.getAttribute(name)]))
    : undefined;
}

/** The top nodes of the default scene. */
export function sceneRoots(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  return scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
}

/** Every element, with quantised values brought back to their range. */
export function numbers(accessor: Accessor): Float32Array {
  const size = accessor.getElementSize();
  const all = new Float32Array(accessor.getCount() * size);
  const element: number[] = [];
  for (let index = 0; index < accessor.getCount(); index++) all.set(accessor.getElement(index, element), index * size);
  return all;
}
