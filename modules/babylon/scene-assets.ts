import type { Scene } from '@babylonjs/core/scene.js';
import { AssetLibrary, type AssetWarning } from '../simulation/asset-library';
import type { ReadBytes } from '../assets/read-bytes';
import type { Effect } from '../format/effect';
import { instanceMeshCode } from '../runtime/instance/instance-view';
import type { ModelCache } from './dissolve/model-cache';
import { babylonModels } from './models/babylon-models';

/** Assets for an effect that is drawn: its meshes also need their materials, and the code that draws them. */
export class SceneAssets extends AssetLibrary {
  /** There once an effect with meshes has been loaded. */
  modelCache?: ModelCache;

  constructor(
    private readonly scene: Scene,
    readBytes: ReadBytes,
  ) {
    super(readBytes, babylonModels, scene);
  }

  override async load(effect: Effect): Promise<void> {
    await super.load(effect);
    if (effect.meshes.length === 0) return;
    const [{ ModelCache }] = await Promise.all([import('./dissolve/model-cache'), instanceMeshCode.load()]);
    const modelCache = (this.modelCache ??= new ModelCache(this.scene, this.readBytes));
    for (const { model: reference } of effect.meshes) {
      const model = this.model(reference);
      if (model) await modelCache.load(reference, model);
    }
  }

  override warningsFor(effect: Effect): AssetWarning[] {
    const ofMaterials = [...new Set(effect.meshes.map(({ model }) => model))].flatMap((reference) =>
      (this.modelCache?.get(reference)?.faults ?? []).map((fault): AssetWarning => ({
        kind: 'model',
        reference,
        message: `Texture not loaded. ${reference}: ${fault.replace(/\.$/, '')}.`,
      })),
    );
    return [...super.warningsFor(effect), ...ofMaterials];
  }

  override clear(): void {
    super.clear();
    this.modelCache?.clear();
  }
}
