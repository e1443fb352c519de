/** Unpacks Draco and meshopt data into plain buffers, so that all else reads a glTF as it always does. */
import { assetLimits, checkCount, TooLargeError } from '../asset-limits';
import { causeOf } from '../decoders/cause';
import type { GltfAccessors } from './gltf-accessors';
import type { Attributes, Primitive } from './gltf-meshes';
import type { Gltf } from './plain-gltf';

interface Meshopt {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

interface Extended {
  extensions?: {
    KHR_draco_mesh_compression?: { bufferView: number; attributes: Attributes };
    EXT_meshopt_compression?: Meshopt;
    KHR_meshopt_compression?: Meshopt;
  };
}

export type DecodeMeshopt = (source: Uint8Array, layout: Meshopt) => Promise<Uint8Array>;

export type DecodeDraco = (
  source: Uint8Array,
  ids: Attributes,
) => Promise<{ indices?: ArrayLike<number>; attributes: { kind: string; data: ArrayBufferView }[] }>;

const modes = ['ATTRIBUTES', 'TRIANGLES', 'INDICES'];
const filters = ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'];

async function unpackMeshopt(gltf: Gltf, arrays: GltfAccessors, decode: DecodeMeshopt): Promise<void> {
  let total = 0;
  for (const view of gltf.bufferViews ?? []) {
    const { extensions } = view as Extended;
    const layout = extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;
    if (!layout) continue;
    const { count, byteStride, mode, filter = 'NONE' } = layout;
    // A decoder passes over a filter that it does not know.
    if (!modes.includes(mode) || !filters.includes(filter)) throw new Error('it names an unknown mode or filter');
    if (![count, byteStride].every((value) => Number.isInteger(value) && value > 0)) throw new Error('a size is wrong');
    checkCount((total += count * byteStride), assetLimits.fileBytes, 'bytes of buffers');
    const bytes = await decode(await arrays.bytesAt(layout), layout);
    Object.assign(view, { buffer: arrays.addBuffer(bytes), byteOffset: 0, extensions: undefined });
  }
}

async function unpackDraco(gltf: Gltf, arrays: GltfAccessors, decode: DecodeDraco): Promise<void> {
  const { meshes = [], accessors = [] } = gltf;
  let [vertices, corners] = [0, 0];
  for (const primitive of meshes.flatMap(({ primitives }): (Primitive & Extended)[] => primitives)) {
    const packed = primitive.extensions?.KHR_draco_mesh_compression;
    if (!packed) continue;
    // Before, by what the file declares, and after, by what it held.
    checkCount(vertices + accessors[primitive.attributes.POSITION].count, assetLimits.vertices, 'vertices');
    const { indices, attributes } = await decode(await arrays.bytesOf(packed.bufferView), packed.attributes);
    checkCount((corners += indices?.length ?? 0) / 3, assetLimits.triangles, 'triangles');
    for (const { kind, data } of attributes) {
      if (kind === 'POSITION') vertices += (data as Float32Array).length / 3;
      checkCount(vertices, assetLimits.vertices, 'vertices');
      primitive.attributes[kind] = arrays.addLike(primitive.attributes[kind], data as Float32Array);
    }
    // Draco gives triangles, whatever it was given.
    if (indices) Object.assign(primitive, { mode: 4, indices: arrays.add(Uint32Array.from(indices), 'SCALAR') });
    delete primitive.extensions;
  }
}

/** Rejects with the cause. */
export async function unpackCompressed(
  gltf: Gltf,
  arrays: GltfAccessors,
  meshopt: DecodeMeshopt,
  draco: DecodeDraco,
): Promise<void> {
  const fail = (format: string) => (cause: unknown) => {
    if (cause instanceof TooLargeError) throw cause;
    throw new Error(`its ${format} data could not be decoded (${causeOf(cause)})`, { cause });
  };
  await unpackMeshopt(gltf, arrays, meshopt).catch(fail('meshopt'));
  await unpackDraco(gltf, arrays, draco).catch(fail('Draco'));
}
