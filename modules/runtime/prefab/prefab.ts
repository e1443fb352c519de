import { EffectError } from '../../base/effect-error';
import type { Effect } from '../../format/effect';
import type { Adapter } from '../adapter';
import type { EffectInstance, EffectPrefab, FileWarning, InstanceOptions, SpawnOptions } from '../api';
import { handleOf } from '../instance/instance-handle';
import type { SceneEffects } from '../scene-effects';
import type { EffectFiles } from './effect-files';
import { Pool } from './pool';
import { checkInstantiation, checkSpawn } from './spawn-options';

const mostPreloaded = 10_000;

export class Prefab implements EffectPrefab {
  readonly #adapter: Adapter;
  readonly #files: Required<EffectFiles>;
  readonly #pool: Pool;
  readonly #hasMeshes: boolean;
  #spawns = 0;

  constructor(
    readonly effect: Effect,
    effects: SceneEffects,
    files: Required<EffectFiles>,
  ) {
    this.#adapter = effects.adapter;
    this.#files = files;
    this.#hasMeshes = effect.meshes.length > 0;
    this.#pool = new Pool(effect, effects, files);
  }

  get warnings(): FileWarning[] {
    return [...this.#files.textures.warnings, ...this.#files.assets.warningsFor(this.effect)];
  }

  get pooled(): number {
    return this.#pool.idle.length;
  }

  instantiate(options: InstanceOptions = {}): EffectInstance {
    checkInstantiation(options, this.#adapter);
    return handleOf(this.#pool.create(options));
  }

  spawn(options: SpawnOptions = {}): EffectInstance {
    const spawn = checkSpawn(options, this.#adapter);
    const instance = this.#pool.take();
    const seed = spawn.seed ?? (this.effect.seed + this.#spawns++) >>> 0;
    // Meshes read the seed from the effect.
    instance.respawn(this.#hasMeshes ? { ...this.effect, seed } : this.effect, seed, spawn);
    return handleOf(instance);
  }

  async preload(count = 1): Promise<void> {
    if (!Number.isInteger(count) || count < 1 || count > mostPreloaded)
      throw new EffectError(`preload: expected a whole number from 1 to ${mostPreloaded}, found ${count}.`);
    this.#pool.fill(count);
    await this.#pool.idle[0].view.whenReady();
  }

  dispose(): void {
    this.#pool.dispose();
    this.#files.textures.clear();
    this.#files.assets.clear();
  }
}
