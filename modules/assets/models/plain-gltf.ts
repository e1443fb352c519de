/**
 * Rewrites a glTF as one scene of plain triangles. The surface that emits and the meshes that are drawn are both loaded
 * from the result, so they have the same vertices in the same order.
 */
import { assetLimits, checkCount } from '../asset-limits';
import type { GltfAccessors, GltfArrays } from './gltf-accessors';
import { bakeInstances } from './gltf-instances';
import { type GltfNode, type GltfMesh, indicesOf, type Primitive } from './gltf-meshes';

export interface Gltf extends GltfArrays {
  meshes?: GltfMesh[];
  nodes?: GltfNode[];
  scenes?: { nodes?: number[] }[];
  scene?: number;
}

const [triangles, strip, fan] = [4, 5, 6];

function nodesUnder(roots: readonly number[], nodes: readonly GltfNode[]): GltfNode[] {
  const found = new Set(roots);
  for (const index of found) for (const child of nodes[index].children ?? []) found.add(child);
  return [...found].map((index) => nodes[index]);
}

/** Keeps the scene that the file opens with. If that shows nothing, the file is a library, and all of it is taken. */
function chooseScene(gltf: Gltf): GltfNode[] {
  const nodes = (gltf.nodes ??= (gltf.meshes ?? []).map((_, mesh): GltfNode => ({ mesh })));
  let roots = gltf.scenes?.[gltf.scene ?? 0]?.nodes ?? [];
  if (nodesUnder(roots, nodes).every(({ mesh }) => mesh === undefined)) {
    const children = new Set(nodes.flatMap(({ children = [] }) => children));
    roots = [...nodes.keys()].filter((index) => !children.has(index));
  }
  Object.assign(gltf, { scene: 0, scenes: [{ nodes: roots }] });
  return nodesUnder(roots, nodes);
}

/** Strips are joined by triangles with a corner twice, which are left out. */
async function unroll(primitive: Primitive, gltf: Gltf, arrays: GltfAccessors): Promise<void> {
  const corners = await indicesOf(primitive, gltf, arrays);
  const indices: number[] = [];
  for (let i = 2; i < corners.length; i++) {
    const [a, b] = primitive.mode === fan ? [0, i - 1] : i % 2 === 0 ? [i - 2, i - 1] : [i - 1, i - 2];
    const triangle = [corners[a], corners[b], corners[i]];
    if (new Set(triangle).size === 3) indices.push(...triangle);
  }
  if (indices.length > 0)
    Object.assign(primitive, { mode: triangles, indices: arrays.add(Uint32Array.from(indices), 'SCALAR') });
}

/** Throws, before anything is built, if the copies of the meshes together are past the limits. */
function checkSize(shown: readonly GltfNode[], { meshes = [], accessors = [] }: Gltf): void {
  let [vertices, faces] = [0, 0];
  for (const { mesh = -1, extensions } of shown) {
    const [instances] = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
    const copies = accessors[instances]?.count ?? 1;
    for (const { attributes, indices = attributes.POSITION, mode = triangles } of meshes[mesh]?.primitives ?? []) {
      const corners = accessors[indices]?.count ?? 0;
      checkCount((vertices += copies * (accessors[attributes.POSITION]?.count ?? 0)), assetLimits.vertices, 'vertices');
      checkCount(
        (faces += copies * (mode === triangles ? Math.floor(corners / 3) : corners - 2)),
        assetLimits.triangles,
        'triangles',
      );
    }
  }
}

/** Points, lines and cameras are left out. Throws the cause. */
export async function makePlain(gltf: Gltf, arrays: GltfAccessors): Promise<void> {
  // An accessor needs no data behind it, so a tiny file could ask for any amount of memory.
  for (const { count } of gltf.accessors ?? []) checkCount(count, 3 * assetLimits.triangles, 'values in one array');
  const meshes = gltf.meshes ?? [];
  for (const mesh of meshes) {
    mesh.primitives = mesh.primitives.filter(
      ({ mode = triangles, attributes }) => mode >= triangles && attributes?.POSITION !== undefined,
    );
  }
  const shown = chooseScene(gltf);
  checkSize(shown, gltf);
  for (const node of shown) {
    // Babylon's loader mirrors a node that holds a camera, with all that hangs from it.
    delete node.camera;
    const mesh = meshes[node.mesh ?? -1];
    if (!mesh) continue;
    for (const primitive of mesh.primitives)
      if (primitive.mode === strip || primitive.mode === fan) await unroll(primitive, gltf, arrays);
    mesh.primitives = mesh.primitives.filter(({ mode = triangles }) => mode === triangles);
    const instances = node.extensions?.EXT_mesh_gpu_instancing?.attributes;
    if (mesh.primitives.length === 0) delete node.mesh;
    else if (instances) node.mesh = meshes.push(await bakeInstances(mesh, instances, gltf, arrays)) - 1;
  }
}
