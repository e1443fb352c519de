import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../assets/read-bytes';
import { lazy } from '../base/lazy';
import { LazyAssets as AnyLazyAssets } from '../runtime/prefab/lazy-assets';
import type { SceneAssets } from './scene-assets';

export const assetCode = lazy(() => import('./scene-assets'));

export class LazyAssets extends AnyLazyAssets<typeof assetCode.code, SceneAssets> {
  constructor(scene: Scene, readBytes: ReadBytes) {
    super(assetCode, ({ SceneAssets }) => new SceneAssets(scene, readBytes));
  }

  get modelCache(): SceneAssets['modelCache'] {
    return this.made?.modelCache;
  }
}
