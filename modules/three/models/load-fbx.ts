import { LoadingManager } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import type { Model } from '../../assets/assets';
import { damaged } from '../../assets/models/model-errors';
import { inModelSpace, modelOf } from './model-of-scene';

export async function loadFbx(bytes: Uint8Array): Promise<Model> {
  // Only its shape is wanted, so the images that it names are not fetched.
  const loader = new FBXLoader(new LoadingManager().setURLModifier(() => 'data:,'));
  const scene = await (async () => loader.parse(bytes.slice().buffer, ''))().catch(damaged('FBX'));
  const metres = (scene.userData.unitScaleFactor ?? 1) / 100;
  return modelOf(inModelSpace(scene, metres), scene.animations, { linearColors: true, uvsFromTop: false });
}
