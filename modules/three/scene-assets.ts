import type { Scene, WebGLRenderer } from 'three';
import { loadModelWith } from '../assets/models/load-model';
import type { ModelLoader } from '../assets/models/model-loader';
import type { ReadBytes } from '../assets/read-bytes';
import { DrawnAssets } from '../runtime/meshes/drawn-assets';
import { builtinModel } from '../simulation/builtin-models';
import type { ModelCache } from './dissolve/model-cache';

export const threeModels: ModelLoader = {
  builtin: builtinModel,
  load: loadModelWith({ gltf: () => import('./models/load-gltf'), fbx: () => import('./models/load-fbx') }),
};

export class SceneAssets extends DrawnAssets<ModelCache> {
  constructor(scene: Scene, renderer: WebGLRenderer, readBytes: ReadBytes) {
    super(
      readBytes,
      threeModels,
      scene,
      async () => new (await import('./dissolve/model-cache')).ModelCache(scene, renderer, readBytes),
    );
  }
}
