import { LoadingManager, type WebGLRenderer } from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Model } from '../../assets/assets';
import { lettersAt, uriOfBytes, viewOf } from '../../assets/bytes';
import { imageFile, isEmbedded, jsonOf } from '../../assets/models/gltf-buffers';
import { damaged } from '../../assets/models/model-errors';
import type { Gltf } from '../../assets/models/plain-gltf';
import { prepareJson } from '../../assets/models/prepare-gltf';
import type { ReadBytes } from '../../assets/read-bytes';
import { inModelSpace, meshesUnder, modelOf } from './model-of-scene';

interface Whole extends Gltf {
  images?: { uri?: string }[];
  animations?: { name?: string }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

const drawnExtension = /^(KHR|EXT)_(materials|texture)_/;

/** The second chunk of a `.glb`. */
function binaryOf(bytes: Uint8Array): Uint8Array {
  const start = 20 + viewOf(bytes).getUint32(12, true);
  return bytes.subarray(start + 8, start + 8 + viewOf(bytes).getUint32(start, true));
}

/** The loader would run every extension that it finds on a node, a mesh or a buffer, and those have been seen to. */
function dropExtensions({ nodes = [], meshes = [], bufferViews = [] }: Whole): void {
  for (const part of [...nodes, ...bufferViews, ...meshes.flatMap(({ primitives }) => primitives)])
    Reflect.deleteProperty(part, 'extensions');
}

/** The loader complains of positions with no bounds, and those that have been unpacked have none. */
function standInBounds({ meshes = [], accessors = [] }: Whole): void {
  for (const { attributes, targets = [] } of meshes.flatMap(({ primitives }) => primitives))
    for (const { POSITION } of [attributes, ...targets])
      Object.assign(accessors[POSITION] ?? {}, { min: [0, 0, 0], max: [0, 0, 0] });
}

async function prepare(bytes: Uint8Array, reference: string, readBytes: ReadBytes): Promise<Whole> {
  const json = await (async () => ({ ...(jsonOf(bytes) as Whole) }))().catch(damaged('glTF'));
  const readBinary = async (): Promise<Uint8Array> => binaryOf(bytes);
  await prepareJson(json, reference, readBytes, {
    readBinary,
    unpackGeometry: async (...gltf) => (await import('./decode-geometry')).unpackGeometry(...gltf),
  });
  const [first] = json.buffers ?? [];
  if (first && !first.uri && lettersAt(bytes, 0) === 'glTF')
    first.uri = uriOfBytes(await readBinary().catch(damaged('glTF')));
  json.animations?.forEach((animation, i) => (animation.name ||= `animation${i}`));
  dropExtensions(json);
  standInBounds(json);
  return {
    ...json,
    extensionsUsed: json.extensionsUsed?.filter((name) => drawnExtension.test(name)),
    extensionsRequired: [],
  };
}

/** Everything is within the JSON by now, so the loader fetches nothing. */
const parse = (loader: GLTFLoader, json: Whole): Promise<GLTF> =>
  loader.parseAsync(json as never, '').catch(damaged('glTF'));

export async function loadGltf(bytes: Uint8Array, reference: string, readBytes: ReadBytes): Promise<Model> {
  const json = await prepare(bytes, reference, readBytes);
  for (const { primitives } of json.meshes ?? []) for (const primitive of primitives) delete primitive.material;
  const { scene, animations } = await parse(new GLTFLoader(new LoadingManager()), json);
  return modelOf(inModelSpace(scene), animations, { linearColors: true, uvsFromTop: true });
}

/** With its materials, which go without each texture that cannot be had. `faults` gives the causes. */
export async function loadDrawnGltf(
  bytes: Uint8Array,
  reference: string,
  readBytes: ReadBytes,
  renderer: WebGLRenderer,
): Promise<GLTF & { faults: string[] }> {
  const json = await prepare(bytes, reference, readBytes);
  const faults: string[] = [];
  for (const image of json.images ?? []) {
    const { uri } = image;
    if (!uri || isEmbedded(uri)) continue;
    try {
      image.uri = uriOfBytes(await readBytes(imageFile(reference, uri)));
    } catch (error) {
      image.uri = uriOfBytes(new Uint8Array());
      faults.push(`its texture "${uri.slice(0, 200)}" is left out: ${(error as Error).message}`);
    }
  }
  const loader = new GLTFLoader(new LoadingManager());
  if (json.extensionsUsed?.includes('KHR_texture_basisu'))
    loader.setKTX2Loader((await import('./decode-ktx2')).ktx2LoaderFor(renderer));
  const gltf = await parse(loader, json);
  for (const { geometry } of meshesUnder(gltf.scene)) geometry.boundingBox = geometry.boundingSphere = null;
  return { ...gltf, faults };
}
