import type { Scene } from '@babylonjs/core/scene.js';
import type { Effect } from '../format/effect';
import { EffectError } from '../base/effect-error';
import { EffectInstance, type InstanceOptions } from './effect-instance';
import type { SceneAssets } from './scene-assets';
import { checkInstantiation, checkSpawn, type SpawnOptions } from './spawn-options';
import type { TextureLibrary, TextureWarning } from './texture-library';

const mostPreloaded = 10_000;

/** A loaded effect with its textures and models, from which any number of instances can be made. */
export class EffectPrefab {
  private readonly instances = new Set<EffectInstance>();
  private readonly idle: EffectInstance[] = [];
  private spawns = 0;
  private isDisposed = false;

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

  /** How many instances wait in the pool. */
  get pooled(): number {
    return this.idle.length;
  }

  /** An instance that is the game's to play and to keep. */
  instantiate(options: Omit<InstanceOptions, 'backend'> = {}): EffectInstance {
    checkInstantiation(options);
    return this.create(options);
  }

  /** Plays an instance from the pool. It goes back when it finishes, so do not keep it past `onFinished`. */
  spawn(options: SpawnOptions = {}): EffectInstance {
    const spawn = checkSpawn(options);
    const instance = this.idle.pop() ?? this.createPooled();
    const seed = spawn.seed ?? (this.effect.seed + this.spawns++) >>> 0;
    instance.respawn({ ...this.effect, seed }, spawn);
    return instance;
  }

  /** Fills the pool and compiles the shaders, so that the first spawns cost no more than later ones. */
  async preload(count = 1): Promise<void> {
    if (!Number.isInteger(count) || count < 1 || count > mostPreloaded)
      throw new EffectError(`preload: expected a whole number from 1 to ${mostPreloaded}, found ${count}.`);
    while (this.idle.length < count) this.park(this.createPooled());
    await this.idle[0].whenReady();
  }

  /** Frees the textures and models, and every instance that is left. */
  dispose(): void {
    this.isDisposed = true;
    this.idle.length = 0;
    for (const instance of this.instances) instance.dispose();
    this.textures.clear();
    this.assets.clear();
  }

  private create(options: InstanceOptions, recycle?: (instance: EffectInstance) => void): EffectInstance {
    const { effect, scene, textures, assets, instances, idle } = this;
    if (this.isDisposed || scene.isDisposed)
      throw new EffectError(`The effect "${effect.name}" cannot play: it or its scene has been disposed of.`);
    const instance = new EffectInstance(effect, scene, { ...options, textures, assets, recycle, followsCameras: true });
    instances.add(instance);
    instance.root.onDisposeObservable.addOnce(() => {
      instances.delete(instance);
      if (idle.includes(instance)) idle.splice(idle.indexOf(instance), 1);
    });
    return instance;
  }

  /** A dissolve holds the game's own meshes and the point that was hit, so it is made afresh each time. */
  private createPooled(): EffectInstance {
    return this.create({}, (instance) => (this.effect.meshes.length > 0 ? instance.dispose() : this.park(instance)));
  }

  private park(instance: EffectInstance): void {
    instance.retire();
    this.idle.push(instance);
  }
}
