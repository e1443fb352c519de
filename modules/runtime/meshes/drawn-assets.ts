import type { ModelLoader } from '../../assets/models/model-loader';
import type { ReadBytes } from '../../assets/read-bytes';
import type { Effect } from '../../format/effect';
import { AssetLibrary, type AssetWarning } from '../../simulation/asset-library';
import { instanceMeshCode } from '../instance/instance-view';
import type { DrawnModels } from './drawn-models';

/** Assets for an effect that is drawn: its meshes also need their materials, and the code that draws them. */
export class DrawnAssets<Cache extends Pick<DrawnModels<unknown>, 'get' | 'load' | 'clear'>> extends AssetLibrary {
  /** There once an effect with meshes has been loaded. */
  modelCache?: Cache;

  constructor(
    readBytes: ReadBytes,
    loader: ModelLoader,
    scene: object,
    private readonly createCache: () => Promise<Cache>,
  ) {
    super(readBytes, loader, scene);
  }

  override async load(effect: Effect): Promise<void> {
    await super.load(effect);
    if (effect.meshes.length === 0) return;
    const [made] = await Promise.all([this.modelCache ?? this.createCache(), instanceMeshCode.load()]);
    const modelCache = (this.modelCache ??= made);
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
