import type { Scene } from '@babylonjs/core/scene.js';
import type { Effect } from '../prefab/effect';
import { EffectInstance, type InstanceOptions } from './effect-instance';
import type { SceneAssets } from './scene-assets';
import type { TextureLibrary, TextureWarning } from './texture-library';

/** A loaded effect with its textures and models, from which any number of instances can be made. */
export class EffectPrefab {
  constructor(
    readonly effect: Effect,
    private readonly scene: Scene,
    private readonly textures: TextureLibrary,
    private readonly assets: SceneAssets,
  ) {}

  /** Textures that show as placeholders, and models that the effect plays without. */
  get warnings(): TextureWarning[] {
    return [...this.textures.warnings, ...this.assets.warningsFor(this.effect)];
  }

  instantiate(options: InstanceOptions = {}): EffectInstance {
    return new EffectInstance(this.effect, this.scene, { ...options, textures: this.textures, assets: this.assets });
  }

  /** Frees the textures and models. Dispose of the instances first. */
  dispose(): void {
    this.textures.clear();
    this.assets.clear();
  }
}
