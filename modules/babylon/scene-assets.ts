import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../assets/read-bytes';
import { DrawnAssets } from '../runtime/meshes/drawn-assets';
import type { ModelCache } from './dissolve/model-cache';
import { babylonModels } from './models/babylon-models';

export class SceneAssets extends DrawnAssets<ModelCache> {
  constructor(scene: Scene, readBytes: ReadBytes) {
    super(
      readBytes,
      babylonModels,
      scene,
      async () => new (await import('./dissolve/model-cache')).ModelCache(scene, readBytes),
    );
  }
}
