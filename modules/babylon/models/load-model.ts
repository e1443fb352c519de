import type { Scene } from '@babylonjs/core/scene.js';
import { extname } from 'pathe';
import type { Model } from '../../assets/assets';
import { createHiddenScene } from './hidden-scene';
import { damaged } from '../../assets/models/model-errors';
import { modelOf } from './model-of-scene';
import { quietly } from './quietly';
import type { ReadBytes } from '../../assets/read-bytes';

export async function loadObj(scene: Scene, bytes: Uint8Array): Promise<void> {
  const { OBJFileLoader } = await import('@babylonjs/loaders/OBJ/objFileLoader.pure.js');
  // The loader fails on an object that has points or lines among its faces.
  const text = new TextDecoder().decode(bytes).replace(/^[lp][ \t].*$/gm, '');
  // And when asked for colours that are not there, it makes every vertex grey.
  const importVertexColors = /^v(?:[ \t]+[-+.\d]\S*){6}/m.test(text);
  const loader = new OBJFileLoader({ skipMaterials: true, importVertexColors, useLegacyBehavior: false });
  const parse = async (): Promise<void> => quietly(() => loader.loadAsync(scene, text, ''));
  await parse().catch(damaged('OBJ'));
}

export async function loadFbx(scene: Scene, bytes: Uint8Array): Promise<void> {
  const { FBXFileLoader } = await import('@babylonjs/loaders/FBX/fbxFileLoader.pure.js');
  await new FBXFileLoader({ unitScale: 'meters' }).loadAsync(scene, bytes, '').catch(damaged('FBX'));
}

/** Each format's loader is imported when it is first needed. Rejects with the cause. */
export async function loadModel(reference: string, bytes: Uint8Array, readBytes: ReadBytes): Promise<Model> {
  const scene = createHiddenScene();
  const extension = extname(reference).toLowerCase();
  const isGltf = extension === '.glb' || extension === '.gltf';
  if (isGltf) await (await import('./load-gltf')).loadGltf(scene, bytes, reference, readBytes);
  else if (extension === '.obj') await loadObj(scene, bytes);
  else if (extension === '.fbx') await loadFbx(scene, bytes);
  else throw new Error('its name does not end in .glb, .gltf, .obj or .fbx');
  return modelOf(scene, { linearColors: isGltf, uvsFromTop: isGltf });
}
