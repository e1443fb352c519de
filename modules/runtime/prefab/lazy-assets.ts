import type { Model, Pixels } from '../../assets/assets';
import type { Lazy } from '../../base/lazy';
import { allSystems, type Effect, type System } from '../../format/effect';
import type { AssetWarning, EffectAssets } from '../../simulation/asset-library';
import { drawsModel } from '../../stack/render-modes/render-modes';
import { hasTable } from '../../stack/shape';

export const usesAssets = (system: System): boolean =>
  drawsModel(system) || (system.shape.enabled && hasTable(system.shape));

/** An adapter's assets, which are made only once a model or a shape's texture is asked for. */
export class LazyAssets<Code, Library extends EffectAssets> implements EffectAssets {
  made: Library | undefined;
  readonly #code: Lazy<Code>;
  readonly #library: () => Library;

  constructor(code: Lazy<Code>, create: (code: Code) => Library) {
    this.#code = code;
    this.#library = () => (this.made ??= create(code.code));
  }

  model(reference: string): Model | undefined {
    return this.#library().model(reference);
  }
  pixels(reference: string): Pixels | undefined {
    return this.#library().pixels(reference);
  }
  async load(effect: Effect): Promise<void> {
    if (effect.meshes.length === 0 && !allSystems(effect).some(({ system }) => usesAssets(system))) return;
    await this.#code.load();
    await this.#library().load(effect);
  }
  async whenLoaded(): Promise<void> {
    await this.made?.whenLoaded();
  }
  warningsFor(effect: Effect): AssetWarning[] {
    return this.made?.warningsFor(effect) ?? [];
  }
  clear(): void {
    this.made?.clear();
  }
}
