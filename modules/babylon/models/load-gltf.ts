import { EncodeArrayBufferToBase64 } from '@babylonjs/core/Misc/stringTools.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import {
  GLTFFileLoader,
  GLTFLoaderAnimationStartMode,
  type IGLTFLoaderData,
} from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { assetLimits, checkCount } from '../../assets/asset-limits';
import type { Model } from '../../assets/assets';
import { bytesOfUri } from '../../assets/bytes';
import { GltfAccessors } from '../../assets/models/gltf-accessors';
import { bufferFile, isEmbedded } from '../../assets/models/gltf-buffers';
import { restoreUvs } from '../../assets/models/gltf-uvs';
import { damaged } from '../../assets/models/model-errors';
import { type Gltf, makePlain } from '../../assets/models/plain-gltf';
import type { ReadBytes } from '../../assets/read-bytes';
import { createHiddenScene } from './hidden-scene';
import { modelOf } from './model-of-scene';

export interface PreparedGltf extends IGLTFLoaderData {
  readonly arrays: GltfAccessors;
}

const compression = /^(KHR_draco_mesh|(KHR|EXT)_meshopt)_compression$/;

/** These leave the surface as it is, or are read. */
const harmlessExtension = /^(KHR|EXT)_(materials_|texture_|lights_|mesh_quantization|mesh_gpu_instancing)/;

function checkExtensions({ extensionsRequired = [] }: { extensionsRequired?: string[] }): void {
  for (const name of extensionsRequired) {
    if (!harmlessExtension.test(name) && !compression.test(name))
      throw new Error(`it needs the glTF extension ${name}, which is not supported`);
  }
}

const uriOf = (bytes: Uint8Array): string => `data:application/octet-stream;base64,${EncodeArrayBufferToBase64(bytes)}`;

/** The loader would fetch them by URL, which neither Node nor the editor's page can. */
async function embedBuffers({ buffers = [] }: Gltf, reference: string, readBytes: ReadBytes): Promise<void> {
  let total = 0;
  for (const buffer of buffers) {
    if (!buffer.uri || isEmbedded(buffer.uri)) continue;
    const bytes = await readBytes(bufferFile(reference, buffer.uri)).catch((cause: Error) => {
      throw new Error(`its buffer "${buffer.uri}" is not to be had: ${cause.message}`, { cause });
    });
    checkCount((total += bytes.length), assetLimits.fileBytes, 'bytes of buffers');
    buffer.uri = uriOf(bytes);
  }
}

async function unpack(loader: GLTFFileLoader, scene: Scene, bytes: Uint8Array): Promise<IGLTFLoaderData> {
  const text = (end?: number): string => new TextDecoder().decode(bytes.subarray(0, end));
  if (text(4) !== 'glTF') return { json: { ...JSON.parse(text()) }, bin: null };
  return new Promise((resolve, reject) => {
    loader.loadFile(
      scene,
      bytes,
      '',
      (data) => resolve(data as IGLTFLoaderData),
      undefined,
      true,
      (_, error) => reject(error),
    );
  });
}

export function createLoader({ skipMaterials }: { skipMaterials: boolean }): GLTFFileLoader {
  return new GLTFFileLoader({
    skipMaterials,
    createInstances: false,
    animationStartMode: GLTFLoaderAnimationStartMode.NONE,
  });
}

/** Checks a glTF, and leaves it as plain triangles, with its buffers inside it. */
export async function prepareGltf(
  loader: GLTFFileLoader,
  scene: Scene,
  bytes: Uint8Array,
  reference: string,
  readBytes: ReadBytes,
): Promise<PreparedGltf> {
  const { json, bin } = await unpack(loader, scene, bytes).catch(damaged('glTF'));
  checkExtensions(json);
  await embedBuffers(json, reference, readBytes);
  const readBuffer = async (uri?: string): Promise<Uint8Array> => {
    if (uri) return bytesOfUri(uri);
    const { buffer, byteOffset, byteLength } = await bin!.readAsync(0, bin!.byteLength);
    return new Uint8Array(buffer, byteOffset, byteLength);
  };
  const arrays = new GltfAccessors(json, readBuffer, uriOf);
  // A file that does not require its compression has plain data as well.
  const { extensionsRequired: required = [] } = json as { extensionsRequired?: string[] };
  if (required.some((name) => compression.test(name)))
    await (await import('../decoders/geometry')).unpackGeometry(json, arrays);
  if (required.includes('KHR_mesh_quantization')) await restoreUvs(json, arrays).catch(damaged('glTF'));
  await makePlain(json, arrays).catch(damaged('glTF'));
  return { json, bin, arrays };
}

export async function loadGltf(bytes: Uint8Array, reference: string, readBytes: ReadBytes): Promise<Model> {
  const scene = createHiddenScene();
  const loader = createLoader({ skipMaterials: true });
  const { json, bin } = await prepareGltf(loader, scene, bytes, reference, readBytes);
  // Extensions that a game has registered would fetch decoders, sounds and images.
  const plain = { ...json, extensionsUsed: [], extensionsRequired: [] };
  await loader.loadAsync(scene, { json: plain, bin }, '').catch(damaged('glTF'));
  return modelOf(scene, { linearColors: true, uvsFromTop: true });
}
