import type { Euler, Mesh, Object3D, Quaternion, Scene, WebGLRenderer } from 'three';
import { decoders } from '../assets/decoders/decoders';
import { EffectError } from '../base/effect-error';
import { numberIn } from '../fields/schema';
import { validate } from '../fields/validate';
import type * as runtime from '../runtime/api';
import { isImported, loadImported } from '../runtime/prefab/load-imported';
import { loadPrefab } from '../runtime/prefab/load-prefab';
import { SceneAdapter } from './scene-adapter';

export interface ThreeTypes<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
> {
  readonly node: Object3D;
  readonly root: Object3D;
  readonly mesh: Mesh;
  readonly rotation: Quaternion | Euler;
  readonly systemName: SystemName;
  readonly meshName: MeshName;
  readonly names: Names;
}

export type EffectPrefab<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
> = runtime.EffectPrefab<ThreeTypes<SystemName, MeshName, Names>>;
export type EffectInstance<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
> = runtime.EffectInstance<ThreeTypes<SystemName, MeshName, Names>>;
export type MeshHandle = runtime.MeshHandle<ThreeTypes>;
export type InstanceOptions = runtime.InstanceOptions<ThreeTypes>;
export type SpawnOptions = runtime.SpawnOptions<ThreeTypes>;

/** The last argument of `loadEffect`. */
export interface LoadOptions extends runtime.LoadOptions {
  /** The renderer that draws the scene. Only three.js has this option, and requires it. */
  readonly renderer: WebGLRenderer;
}

const secondsSchema = numberIn({ min: 0, max: Infinity });

/**
 * Loads a `.vfx` with its textures and models, or a bundle. It rejects with an `EffectError` if the effect is invalid,
 * or the scene is disposed of meanwhile.
 */
export async function loadEffect<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
>(
  source: runtime.ImportedEffect<SystemName, MeshName, Names> | runtime.EffectSource,
  scene: Scene,
  options: LoadOptions,
): Promise<EffectPrefab<SystemName, MeshName, Names>> {
  const { renderer, ...rest } = options ?? {};
  if (!renderer) throw new EffectError('loadEffect: give the renderer, as in loadEffect(url, scene, { renderer }).');
  decoders.start = undefined;
  decoders.ktx2 ??= async (bytes) => (await import('./models/decode-ktx2')).decodeKtx2(bytes);
  const adapter = SceneAdapter.of(scene);
  adapter.drawWith(renderer);
  const prefab = await (isImported(source) ? loadImported : loadPrefab)(
    source as runtime.ImportedEffect,
    adapter.effects,
    rest,
  );
  adapter.keep(prefab);
  return prefab as EffectPrefab<SystemName, MeshName, Names>;
}

/** Moves all the effects of a scene on. Call it once in each frame, after the game has moved things and before it renders. */
export function updateEffects(scene: Scene, seconds: number, timeScale = 1): void {
  SceneAdapter.of(scene).update(
    validate(secondsSchema, seconds, ['updateEffects', 'seconds']),
    validate(secondsSchema, timeScale, ['updateEffects', 'timeScale']),
  );
}

/** Thins the emission of all effects in a scene alike, to keep their particles within a number. `Infinity` lifts it. */
export function setParticleBudget(scene: Scene, particles: number): void {
  SceneAdapter.of(scene).effects.setBudget(particles);
}

/** Frees all of a scene's prefabs and instances, with their shaders and targets. A later `loadEffect` starts afresh. */
export function disposeEffects(scene: Scene): void {
  SceneAdapter.of(scene).dispose();
}
