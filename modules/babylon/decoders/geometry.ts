import { DracoDecoder } from '@babylonjs/core/Meshes/Compression/dracoDecoder.js';
import { MeshoptCompression } from '@babylonjs/core/Meshes/Compression/meshoptCompression.js';
import { decoders } from '../../assets/decoders/decoders';
import type { GltfAccessors } from '../../assets/models/gltf-accessors';
import { type DecodeDraco, type DecodeMeshopt, unpackCompressed } from '../../assets/models/gltf-compression';
import type { Gltf } from '../../assets/models/plain-gltf';

let draco: DracoDecoder | undefined;
let meshopt: MeshoptCompression | undefined;

/** With no workers, since Babylon's never answer for damaged data, or for a script that is not there. */
function createDraco(): DracoDecoder {
  const { start } = decoders;
  const configuration = start ? { jsModule: () => start('draco') } : DracoDecoder.DefaultConfiguration;
  return new DracoDecoder({ ...configuration, numWorkers: 0 });
}

const decodeDraco: DecodeDraco = (source, ids) => (draco ??= createDraco()).decodeMeshToMeshDataAsync(source, ids);

const decodeMeshopt: DecodeMeshopt = async (source, { count, byteStride, mode, filter }) => {
  if (!decoders.start)
    return (meshopt ??= new MeshoptCompression()).decodeGltfBufferAsync(
      source,
      count,
      byteStride,
      mode as 'INDICES',
      filter,
    );
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  return MeshoptDecoder.decodeGltfBufferAsync(count, byteStride, source, mode, filter);
};

/** Rejects with the cause. */
export async function unpackGeometry(gltf: Gltf, arrays: GltfAccessors): Promise<void> {
  // A decoder may have failed to load, or be left in a bad state.
  await unpackCompressed(gltf, arrays, decodeMeshopt, decodeDraco).catch((error) => {
    draco = meshopt = undefined;
    throw error;
  });
}
