import type { Scene } from '@babylonjs/core/scene.js';
import { AssetLibrary, type AssetWarning } from '../simulation/asset-library';
import type { ReadBytes } from '../assets/read-bytes';
import type { Effect } from '../format/effect';
import type { ModelShelf } from './dissolve/model-shelf';
import { babylonModels } from './models/babylon-models';

/** Assets for an effect that is drawn: its meshes also need their materials, and the code that draws them. */
export class SceneAssets extends AssetLibrary {
  /** There once an effect with meshes has been loaded. */
  shelf?: ModelShelf;

  constructor(
    private readonly scene: Scene,
    readBytes: ReadBytes,
  ) {
    super(readBytes, babylonModels);
  }

  override async load(effect: Effect): Promise<void> {
    await super.load(effect);
    if (effect.meshes.length === 0) return;
    const { ModelShelf } = await import('./dissolve/model-shelf');
    const shelf = (this.shelf ??= new ModelShelf(this.scene, this.readBytes));
    for (const { model: reference } of effect.meshes) {
      const model = this.model(reference);
      if (model) await shelf.load(reference, model);
    }
  }

  override warningsFor(effect: Effect): AssetWarning[] {
    const ofMaterials = [...new Set(effect.meshes.map(({ model }) => model))].flatMap((reference) =>
      (this.shelf?.get(reference)?.faults ?? []).map((fault): AssetWarning => ({
        kind: 'model',
        reference,
        message: `Texture not loaded. ${reference}: ${fault.replace(/\.$/, '')}.`,
      })),
    );
    return [...super.warningsFor(effect), ...ofMaterials];
  }

  override clear(): void {
    super.clear();
    this.shelf?.clear();
  }
}
