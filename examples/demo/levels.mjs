import { readFile } from "node:fs/promises";
import { readLevel } from "hitreg/gltf";
import { levelFromObject } from "hitreg/three";
import { Box3, Vector3 } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

/** A walled yard, 40 m square, with pillars, crates and ramps. */
function arena() {
  const solid = (shape, position, material) => ({ shape, position, material });
  const box = (size, position, material) => solid({ type: "box", size }, position, material);
  const solids = [box([40, 1, 40], [0, -0.5, 0], "concrete")];
  for (const side of [-1, 1]) {
    solids.push(
      box([40, 4, 1], [0, 2, 20 * side], "brick"),
      box([1, 4, 40], [20 * side, 2, 0], "brick"),
      box([6, 2.5, 0.2], [0, 1.25, 6 * side], "wood"),
      box([2, 1.2, 2], [14 * side, 0.6, 12 * side], "wood"),
      solid({ type: "cylinder", radius: 1, length: 4 }, [9 * side, 2, -9 * side], "concrete"),
      solid({ type: "wedge", size: [3, 1.5, 6] }, [12 * side, 0.75, 0], "concrete"),
    );
  }
  return { def: { solids }, bounds: new Box3(new Vector3(-19, 0, -19), new Vector3(19, 3, 19)), name: "the arena" };
}

/** The level in a .glb, .gltf or .obj file, or else the arena, with the box that holds it. */
export async function openLevel(path) {
  if (path === undefined) return arena();
  const isObj = path.toLowerCase().endsWith(".obj");
  const def = isObj ? levelFromObject(new OBJLoader().parse(await readFile(path, "utf8"))) : await readLevel(path);
  const bounds = def.meshes.reduce((box, { positions }) => box.union(new Box3().setFromArray(positions)), new Box3());
  const triangles = def.meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  return { def, bounds, name: `${path} (${triangles.toLocaleString("en")} triangles)` };
}
