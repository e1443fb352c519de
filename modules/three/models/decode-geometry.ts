import type { BufferGeometry } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { GltfAccessors } from '../../assets/models/gltf-accessors';
import { type DecodeDraco, type DecodeMeshopt, unpackCompressed } from '../../assets/models/gltf-compression';
import type { Gltf } from '../../assets/models/plain-gltf';

/** What three's own glTF loader asks of it. */
interface Draco {
  decodeGeometry(buffer: ArrayBufferLike, settings: object): Promise<BufferGeometry>;
}

const decodeMeshopt: DecodeMeshopt = async (source, { count, byteStride, mode, filter }) => {
  await MeshoptDecoder.ready;
  return MeshoptDecoder.decodeGltfBufferAsync(count, byteStride, source, mode, filter);
};

/** With three's own decoders, which a game's bundler serves. Rejects with the cause. */
export async function unpackGeometry(gltf: Gltf, arrays: GltfAccessors): Promise<void> {
  const loader = new DRACOLoader();
  const decodeDraco: DecodeDraco = async (source, attributeIDs) => {
    const attributeTypes = Object.fromEntries(Object.keys(attributeIDs).map((kind) => [kind, 'Float32Array']));
    const settings = { attributeIDs, attributeTypes, useUniqueIDs: true };
    const { index, attributes } = await (loader as unknown as Draco).decodeGeometry(source.slice().buffer, settings);
    return {
      indices: index?.array,
      attributes: Object.entries(attributes).map(([kind, { array }]) => ({ kind, data: array })),
    };
  };
  await unpackCompressed(gltf, arrays, decodeMeshopt, decodeDraco).finally(() => loader.dispose());
}
