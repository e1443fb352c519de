import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { isGltf } from '../../../modules/assets/models/model-parts';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { builtinFigure } from '../../../modules/protocol/preview-setup';

export interface SceneryModel {
  readonly container: AssetContainer;
  readonly root: TransformNode;
  /** Why it does not look as it should. */
  readonly faults: readonly string[];
}

async function readFigure(): Promise<Uint8Array> {
  const response = await fetch(new URL('../../../assets/models/figure.glb', import.meta.url));
  return new Uint8Array(await response.arrayBuffer());
}

/** Adds a glTF to the scene with its materials. The stage keeps its own lights and camera. Throws the cause. */
export async function loadModel(scene: Scene, reference: string, readBytes: ReadBytes): Promise<SceneryModel> {
  const isFigure = reference.toLowerCase() === builtinFigure;
  if (!isFigure && !isGltf(reference)) throw new Error('it has to be a .glb or .gltf file');
  const { loadDrawnGltf } = await import('../../../modules/babylon/models/load-drawn-gltf');
  const { container, faults } = await (isFigure
    ? loadDrawnGltf(scene, 'figure.glb', readFigure)
    : loadDrawnGltf(scene, reference, readBytes));
  container.addAllToScene();
  for (const mesh of container.meshes) Object.assign(mesh, { receiveShadows: true, isPickable: false });
  for (const material of container.materials) Object.assign(material, { maxSimultaneousLights: 8 });
  return { container, root: container.meshes[0], faults };
}
