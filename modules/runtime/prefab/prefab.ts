import { EffectError } from '../../base/effect-error';
import { loadAll } from '../../base/lazy';
import type { Effect } from '../../format/effect';
import { simulationCode } from '../../simulation/needed-code';
import { checkStartValues } from '../../simulation/parameter-code';
import { tunePlan } from '../../simulation/plan/compilation';
import type { EffectInstance, EffectPrefab, FileWarning, InstanceOptions, SpawnOptions } from '../api';
import { InstanceHandle } from '../instance/instance-handle';
import type { SceneEffects } from '../scene-effects';
import { type PrefabFiles, release } from './effect-files';
import { Pool } from './pool';
import { checkInstantiation, checkSpawn } from './spawn-options';

const mostPreloaded = 10_000;
/** For each preload, and for the first in a page. */
const leastRehearsals = 50;
let rehearsalsLeft = 1000;

export class Prefab implements EffectPrefab {
  readonly #effects: SceneEffects;
  readonly #files: PrefabFiles;
  readonly #pool: Pool;
  #spawns = 0;

  constructor(effect: Effect, effects: SceneEffects, files: PrefabFiles) {
    this.#effects = effects;
    this.#files = files;
    this.#pool = new Pool(effect, effects, files);
  }

  /** For `reload.ts`. */
  static poolOf(prefab: Prefab): Pool {
    return prefab.#pool;
  }

  get effect(): Effect {
    return this.#pool.effect;
  }

  get warnings(): FileWarning[] {
    return [...this.#files.textures.warnings, ...this.#files.assets.warningsFor(this.effect)];
  }

  get pooled(): number {
    return this.#pool.idle.length;
  }

  instantiate(options: InstanceOptions = {}): EffectInstance {
    checkInstantiation(options, this.#effects.adapter);
    const { variant, parameters, ...rest } = options;
    checkStartValues(this.effect, options, this.#effects.adapter);
    const { lease, simulation } = this.#pool.create(rest);
    simulation.frame.timeline.parameters?.start(options);
    return new InstanceHandle(lease);
  }

  spawn(options: SpawnOptions = {}): EffectInstance {
    const spawn = checkSpawn(options, this.#effects.adapter);
    checkStartValues(this.effect, spawn, this.#effects.adapter);
    const instance = this.#pool.take();
    const seed = spawn.seed ?? (this.effect.seed + this.#spawns++) >>> 0;
    // Meshes read the seed from the effect.
    return new InstanceHandle(instance.respawn(this.#hasMeshes ? { ...this.effect, seed } : this.effect, seed, spawn));
  }

  async preload(count = 1): Promise<void> {
    if (!Number.isInteger(count) || count < 1 || count > mostPreloaded)
      throw new EffectError(`preload: expected a whole number from 1 to ${mostPreloaded}, found ${count}.`);
    this.#pool.fill(count);
    // A spawn would start a dissolve, or take a share of the budget.
    if (!this.#hasMeshes && !this.#effects.budget.isOn) this.#rehearse();
    const { idle, all } = this.#pool;
    await Promise.all([idle[0].whenReady(), tunePlan(idle[0].simulation.plan, all.size, this.#effects.adapter)]);
    // So that a later write seldom has to wait. One that does reports its own failure.
    loadAll(simulationCode.map(([code]) => code)).catch(() => {});
  }

  dispose(): void {
    this.#pool.dispose();
    release(this.#files);
  }

  get #hasMeshes(): boolean {
    return this.effect.meshes.length > 0;
  }

  /** Spawns and takes back at once, since a browser runs code some twenty times slower until it has run it often. */
  #rehearse(): void {
    for (let i = 0, end = Math.max(rehearsalsLeft, leastRehearsals); i < end; i++) {
      const instance = this.#pool.idle.at(-1)!;
      this.spawn({ position: [i / 8, 0, 0], seed: i });
      this.#pool.park(instance);
    }
    rehearsalsLeft = 0;
  }
}
