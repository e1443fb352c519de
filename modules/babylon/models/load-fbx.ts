import type { Scene } from '@babylonjs/core/scene.js';
import type { FBXFileLoader } from '@babylonjs/loaders/FBX/fbxFileLoader.pure.js';
import type { Model } from '../../assets/assets';
import { damaged } from '../../assets/models/model-errors';
import { createHiddenScene } from './hidden-scene';
import { modelOf } from './model-of-scene';

/** The loader cuts concave faces into triangles itself. */
export async function loadFbxScene(bytes: Uint8Array, prepare?: (loader: FBXFileLoader) => void): Promise<Scene> {
  const { FBXFileLoader } = await import('@babylonjs/loaders/FBX/fbxFileLoader.pure.js');
  const scene = createHiddenScene();
  const loader = new FBXFileLoader({ unitScale: 'meters' });
  prepare?.(loader);
  await loader.loadAsync(scene, bytes, '').catch(damaged('FBX'));
  return scene;
}

export async function loadFbx(bytes: Uint8Array): Promise<Model> {
  return modelOf(await loadFbxScene(bytes), { linearColors: false, uvsFromTop: false });
}
