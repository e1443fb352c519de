import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import {
  GLTFFileLoader,
  GLTFLoaderAnimationStartMode,
  type IGLTFLoaderData,
} from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import type { Model } from '../../assets/assets';
import type { GltfAccessors } from '../../assets/models/gltf-accessors';
import { damaged } from '../../assets/models/model-errors';
import { prepareJson } from '../../assets/models/prepare-gltf';
import type { ReadBytes } from '../../assets/read-bytes';
import { createHiddenScene } from './hidden-scene';
import { modelOf } from './model-of-scene';

export interface PreparedGltf extends IGLTFLoaderData {
  readonly arrays: GltfAccessors;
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

export async function prepareGltf(
  loader: GLTFFileLoader,
  scene: Scene,
  bytes: Uint8Array,
  reference: string,
  readBytes: ReadBytes,
): Promise<PreparedGltf> {
  const { json, bin } = await unpack(loader, scene, bytes).catch(damaged('glTF'));
  const arrays = await prepareJson(json, reference, readBytes, {
    async readBinary() {
      const { buffer, byteOffset, byteLength } = await bin!.readAsync(0, bin!.byteLength);
      return new Uint8Array(buffer, byteOffset, byteLength);
    },
    unpackGeometry: async (...gltf) => (await import('../decoders/geometry')).unpackGeometry(...gltf),
  });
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
