import { EncodeArrayBufferToBase64 } from '@babylonjs/core/Misc/stringTools.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import {
  GLTFFileLoader,
  GLTFLoaderAnimationStartMode,
  type IGLTFLoaderData,
} from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { assetLimits, checkCount } from '../../assets/asset-limits';
import { bufferFile, isEmbedded } from '../../assets/models/gltf-buffers';
import { damaged } from '../../assets/models/model-errors';
import type { ReadBytes } from '../../assets/read-bytes';

interface Gltf {
  buffers?: { uri?: string }[];
  accessors?: { count: number }[];
  meshes?: { primitives: { mode?: number }[] }[];
  nodes?: { mesh?: number }[];
  extensionsRequired?: string[];
}

const decoders: Record<string, string> = {
  KHR_draco_mesh_compression: 'Draco',
  EXT_meshopt_compression: 'meshopt',
  KHR_meshopt_compression: 'meshopt',
};

/** These leave the surface as it is, or the core loader handles them. */
const harmlessExtension = /^(KHR|EXT)_(materials_|texture_|lights_|mesh_quantization)/;

function checkExtensions({ extensionsRequired = [] }: Gltf): void {
  for (const name of extensionsRequired) {
    if (name in decoders) throw new Error(`it needs the ${decoders[name]} decoder; export it without compression`);
    if (!harmlessExtension.test(name)) throw new Error(`it needs the glTF extension ${name}, which is not supported`);
  }
}

const trianglesMode = 4;

/** Without materials the loader forgets each primitive's mode, and would read points and lines as triangles. */
function keepTriangles({ meshes = [], nodes = [] }: Gltf): void {
  for (const mesh of meshes) {
    if (mesh.primitives.some(({ mode = trianglesMode }) => mode > trianglesMode)) {
      throw new Error('it has triangle strips or fans; export it with plain triangles');
    }
    mesh.primitives = mesh.primitives.filter(({ mode = trianglesMode }) => mode === trianglesMode);
  }
  for (const node of nodes) if (meshes[node.mesh ?? -1]?.primitives.length === 0) delete node.mesh;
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
    buffer.uri = `data:application/octet-stream;base64,${EncodeArrayBufferToBase64(bytes)}`;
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

/** Checks a glTF, and leaves it with triangles alone and with its buffers inside it. */
export async function prepareGltf(
  loader: GLTFFileLoader,
  scene: Scene,
  bytes: Uint8Array,
  reference: string,
  readBytes: ReadBytes,
): Promise<IGLTFLoaderData> {
  const { json, bin } = await unpack(loader, scene, bytes).catch(damaged('glTF'));
  const gltf: Gltf = json;
  checkExtensions(gltf);
  keepTriangles(gltf);
  // An accessor needs no data behind it, so a tiny file could ask for any amount of memory.
  for (const { count } of gltf.accessors ?? []) checkCount(count, 3 * assetLimits.triangles, 'values in one array');
  await embedBuffers(gltf, reference, readBytes);
  return { json, bin };
}

export async function loadGltf(
  scene: Scene,
  bytes: Uint8Array,
  reference: string,
  readBytes: ReadBytes,
): Promise<void> {
  const loader = createLoader({ skipMaterials: true });
  const { json, bin } = await prepareGltf(loader, scene, bytes, reference, readBytes);
  // Extensions that a game has registered would fetch decoders, sounds and images.
  const plain = { ...json, extensionsUsed: [], extensionsRequired: [] };
  await loader.loadAsync(scene, { json: plain, bin }, '').catch(damaged('glTF'));
}
