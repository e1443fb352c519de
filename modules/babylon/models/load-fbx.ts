import type { Scene } from '@babylonjs/core/scene.js';
import type { Model } from '../../assets/assets';
import { damaged } from '../../assets/models/model-errors';
import { createHiddenScene } from './hidden-scene';
import { modelOf } from './model-of-scene';

/** The loader cuts concave faces into triangles itself. */
export async function loadFbxScene(bytes: Uint8Array): Promise<Scene> {
  const { FBXFileLoader } = await import('@babylonjs/loaders/FBX/fbxFileLoader.pure.js');
  const scene = createHiddenScene();
  await new FBXFileLoader({ unitScale: 'meters' }).loadAsync(scene, bytes, '').catch(damaged('FBX'));
  return scene;
}

export async function loadFbx(bytes: Uint8Array): Promise<Model> {
  return modelOf(await loadFbxScene(bytes), { linearColors: false, uvsFromTop: false });
}
