import type { Scene } from '@babylonjs/core/scene.js';
import type { Model, Pixels } from '../assets/assets';
import type { ReadBytes } from '../assets/read-bytes';
import { lazy } from '../base/lazy';
import { allSystems, type Effect, type System } from '../format/effect';
import type { AssetWarning, EffectAssets } from '../simulation/asset-library';
import { drawsModel } from '../stack/render-modes/render-modes';
import { hasTable } from '../stack/shape';
import type { SceneAssets } from './scene-assets';

export const assetCode = lazy(() => import('./scene-assets'));

export const usesAssets = (system: System): boolean =>
  drawsModel(system) || (system.shape.enabled && hasTable(system.shape));

/** A game's `SceneAssets`, which are made only once a model or a shape's texture is asked for. */
export class LazyAssets implements EffectAssets {
  #made: SceneAssets | undefined;
  readonly #library: () => SceneAssets;

  constructor(scene: Scene, readBytes: ReadBytes) {
    this.#library = () => (this.#made ??= new assetCode.code.SceneAssets(scene, readBytes));
  }

  get modelCache(): SceneAssets['modelCache'] {
    return this.#made?.modelCache;
  }

  model(reference: string): Model | undefined {
    return this.#library().model(reference);
  }
  pixels(reference: string): Pixels | undefined {
    return this.#library().pixels(reference);
  }
  async load(effect: Effect): Promise<void> {
    if (effect.meshes.length === 0 && !allSystems(effect).some(({ system }) => usesAssets(system))) return;
    await assetCode.load();
    await this.#library().load(effect);
  }
  async whenLoaded(): Promise<void> {
    await this.#made?.whenLoaded();
  }
  warningsFor(effect: Effect): AssetWarning[] {
    return this.#made?.warningsFor(effect) ?? [];
  }
  clear(): void {
    this.#made?.clear();
  }
}
