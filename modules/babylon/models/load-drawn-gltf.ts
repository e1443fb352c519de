/** Loads a glTF with its materials, into the scene that will draw it. */
import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import { EncodeArrayBufferToBase64 } from '@babylonjs/core/Misc/stringTools.js';
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_clearcoat.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_ior.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_sheen.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_specular.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_basisu.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js';
import { isRecord } from '../../fields/schema';
import { bytesOfUri } from '../../assets/bytes';
import { decoders } from '../../assets/decoders/decoders';
import { uprightFile } from '../../assets/images/upright-file';
import { imageFile, isEmbedded } from '../../assets/models/gltf-buffers';
import { createLoader, type PreparedGltf, prepareGltf } from './load-gltf';
import { damaged } from '../../assets/models/model-errors';
import type { ReadBytes } from '../../assets/read-bytes';

interface Image {
  uri?: string;
  name?: string;
  bufferView?: number;
  mimeType?: string;
}

interface Gltf {
  images?: Image[];
  textures?: { source?: number; extensions?: Record<string, { source?: number }> }[];
  materials?: object[];
  extensionsUsed?: string[];
}

interface Source {
  readonly reference: string;
  readonly readBytes: ReadBytes;
  /** Beyond an image's header, which is always checked. */
  readonly check?: (image: Uint8Array) => Promise<void>;
}

interface DrawnGltf {
  readonly container: AssetContainer;
  readonly faults: string[];
}

const browserTypes = ['png', 'jpg', 'webp', 'gif', 'bmp', 'avif'];
const drawnExtension =
  /^KHR_(materials_(clearcoat|emissive_strength|ior|sheen|specular|unlit)|texture_(transform|basisu))$/;

/** The loader would fetch a file by URL, which the editor's page cannot. Returns the image's type. */
async function embedImage(
  image: Image,
  { arrays }: PreparedGltf,
  { reference, readBytes, check }: Source,
): Promise<string> {
  const { uri, bufferView } = image;
  const isFile = !!uri && !isEmbedded(uri);
  const stored = isFile
    ? await readBytes(imageFile(reference, uri))
    : uri
      ? bytesOfUri(uri)
      : await arrays.bytesOf(bufferView!);
  await check?.(stored);
  // In a game, KTX2 stays compressed on the GPU.
  const { bytes, type } = await uprightFile(stored, decoders.ktx2 ? [...browserTypes, 'ktx2'] : browserTypes);
  if (type === 'ktx2') await (await import('../decoders/ktx2')).startKtx2();
  if (isFile || bytes !== stored) image.uri = `data:image/${type};base64,${EncodeArrayBufferToBase64(bytes)}`;
  if (bytes !== stored || type === 'ktx2') image.mimeType = `image/${type}`;
  return type;
}

function dropTextures(part: object, lost: ReadonlySet<unknown>): void {
  for (const [name, value] of Object.entries(part)) {
    if (!isRecord(value)) continue;
    if (name.endsWith('Texture') && lost.has(value.index)) Reflect.deleteProperty(part, name);
    else dropTextures(value, lost);
  }
}

/** Materials go without each texture that cannot be had. Returns the causes. */
async function embedTextures(data: PreparedGltf, source: Source): Promise<string[]> {
  const { images = [], textures = [], materials = [] } = data.json as Gltf;
  const faults = new Set<string>();
  const lost = new Set<number>();
  for (const [index, texture] of textures.entries()) {
    const { EXT_texture_webp, KHR_texture_basisu } = texture.extensions ?? {};
    texture.source ??= (EXT_texture_webp ?? KHR_texture_basisu)?.source;
    const image = images[texture.source ?? -1] ?? {};
    const name = (image.uri && !isEmbedded(image.uri) ? image.uri : image.name) ?? String(index);
    try {
      if (image.uri === undefined && image.bufferView === undefined) throw new Error('it names no image');
      const isKtx2 = (await embedImage(image, data, source)) === 'ktx2';
      texture.extensions = isKtx2 ? { KHR_texture_basisu: { source: texture.source } } : {};
    } catch (error) {
      lost.add(index);
      faults.add(`its texture "${name.slice(0, 200)}" is left out: ${(error as Error).message}`);
    }
  }
  for (const material of materials) dropTextures(material, lost);
  return [...faults];
}

async function load(scene: Scene, source: Source): Promise<DrawnGltf> {
  const { reference, readBytes } = source;
  const loader = createLoader({ skipMaterials: false });
  const data = await prepareGltf(loader, scene, await readBytes(reference), reference, readBytes);
  const faults = await embedTextures(data, source);
  const extensionsUsed = (data.json as Gltf).extensionsUsed?.filter((name) => drawnExtension.test(name));
  const json = { ...data.json, extensionsUsed, extensionsRequired: [] };
  return {
    container: await loader.loadAssetContainerAsync(scene, { json, bin: data.bin }, '').catch(damaged('glTF')),
    faults,
  };
}

/** The loader gives up at a texture that is damaged past its header. Only then is each decoded, to find which. */
export function loadDrawnGltf(scene: Scene, reference: string, readBytes: ReadBytes): Promise<DrawnGltf> {
  return load(scene, { reference, readBytes }).catch(async () => {
    const { checkImage } = await import('../../assets/images/decode-image');
    return load(scene, { reference, readBytes, check: checkImage });
  });
}
