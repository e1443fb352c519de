import type { GltfAccessors, GltfArrays } from './gltf-accessors';

/** Accessors, by names such as `POSITION`. */
export type Attributes = Record<string, number>;

export interface Primitive {
  attributes: Attributes;
  indices?: number;
  mode?: number;
  material?: number;
  targets?: Attributes[];
}

export interface GltfMesh {
  primitives: Primitive[];
}

export interface GltfNode {
  mesh?: number;
  camera?: number;
  children?: number[];
  extensions?: { EXT_mesh_gpu_instancing?: { attributes: Attributes } };
}

/** A primitive with none takes its vertices in order. */
export async function indicesOf(
  { attributes, indices }: Primitive,
  { accessors }: GltfArrays,
  arrays: GltfAccessors,
): Promise<Uint32Array> {
  if (indices !== undefined) return Uint32Array.from(await arrays.read(indices));
  return new Uint32Array(accessors![attributes.POSITION].count).map((_, i) => i);
}
