import { assetLimits, checkCount } from '../asset-limits';
import { bytesOfUri, uriOfBytes } from '../bytes';
import type { ReadBytes } from '../read-bytes';
import { GltfAccessors } from './gltf-accessors';
import { bufferFile, isEmbedded } from './gltf-buffers';
import { restoreUvs } from './gltf-uvs';
import { damaged } from './model-errors';
import { type Gltf, makePlain } from './plain-gltf';

/** What an engine adds to the reading of a glTF. */
export interface GltfTools {
  /** The buffer within a `.glb`. */
  readBinary(): Promise<Uint8Array>;
  /** Of Draco and meshopt. Rejects with the cause. */
  unpackGeometry(gltf: Gltf, arrays: GltfAccessors): Promise<void>;
}

const compression = /^(KHR_draco_mesh|(KHR|EXT)_meshopt)_compression$/;

/** These leave the surface as it is, or are read. */
const harmlessExtension = /^(KHR|EXT)_(materials_|texture_|lights_|mesh_quantization|mesh_gpu_instancing)/;

function checkExtensions(required: readonly string[]): void {
  for (const name of required) {
    if (!harmlessExtension.test(name) && !compression.test(name))
      throw new Error(`it needs the glTF extension ${name}, which is not supported`);
  }
}

/** The loader would fetch them by URL, which neither Node nor the editor's page can. */
async function embedBuffers({ buffers = [] }: Gltf, reference: string, readBytes: ReadBytes): Promise<void> {
  let total = 0;
  for (const buffer of buffers) {
    if (!buffer.uri || isEmbedded(buffer.uri)) continue;
    const bytes = await readBytes(bufferFile(reference, buffer.uri)).catch((cause: Error) => {
      throw new Error(`its buffer "${buffer.uri}" is not to be had: ${cause.message}`, { cause });
    });
    checkCount((total += bytes.length), assetLimits.fileBytes, 'bytes of buffers');
    buffer.uri = uriOfBytes(bytes);
  }
}

/** Checks a glTF, and leaves it as plain triangles, with its buffers inside it. */
export async function prepareJson(
  json: Gltf,
  reference: string,
  readBytes: ReadBytes,
  tools: GltfTools,
): Promise<GltfAccessors> {
  const { extensionsRequired: required = [] } = json as { extensionsRequired?: string[] };
  checkExtensions(required);
  await embedBuffers(json, reference, readBytes);
  const arrays = new GltfAccessors(json, async (uri) => (uri ? bytesOfUri(uri) : tools.readBinary()), uriOfBytes);
  // A file that does not require its compression has plain data as well.
  if (required.some((name) => compression.test(name))) await tools.unpackGeometry(json, arrays);
  if (required.includes('KHR_mesh_quantization')) await restoreUvs(json, arrays).catch(damaged('glTF'));
  await makePlain(json, arrays).catch(damaged('glTF'));
  return arrays;
}
