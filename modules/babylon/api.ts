import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { lazy } from '../base/lazy';
import type * as runtime from '../runtime/api';
import type { BakeOptions } from '../runtime/height-fields';
import { isImported, loadImported } from '../runtime/prefab/load-imported';
import { loadPrefab } from '../runtime/prefab/load-prefab';
import { setWorldOf } from '../runtime/scene-world';
import type { HeightField } from '../stack/height-field';
import type { WorldInput } from '../stack/world';
import { useGameDecoders } from './decoders/in-game';
import { SceneAdapter } from './scene-adapter';

export interface BabylonTypes<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
> {
  readonly node: Node;
  readonly root: TransformNode;
  readonly mesh: Mesh;
  readonly rotation: Quaternion | Vector3;
  readonly systemName: SystemName;
  readonly meshName: MeshName;
  readonly names: Names;
}

export type EffectPrefab<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
> = runtime.EffectPrefab<BabylonTypes<SystemName, MeshName, Names>>;
export type EffectInstance<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends runtime.EffectNames = runtime.EffectNames,
> = runtime.EffectInstance<BabylonTypes<SystemName, MeshName, Names>>;
export type MeshHandle = runtime.MeshHandle<BabylonTypes>;
export type InstanceOptions = runtime.InstanceOptions<BabylonTypes>;
export type SpawnOptions = runtime.SpawnOptions<BabylonTypes>;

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
  options: runtime.LoadOptions = {},
): Promise<EffectPrefab<SystemName, MeshName, Names>> {
  useGameDecoders();
  const prefab = await (isImported(source) ? loadImported : loadPrefab)(
    source as runtime.ImportedEffect,
    SceneAdapter.of(scene).effects,
    options,
  );
  return prefab as EffectPrefab<SystemName, MeshName, Names>;
}

/** Thins the emission of all effects in a scene alike, to keep their particles within a number. `Infinity` lifts it. */
export function setParticleBudget(scene: Scene, particles: number): void {
  SceneAdapter.of(scene).effects.setBudget(particles);
}

/** Gives every effect in a scene these colliders, triggers, force fields and ground. Parts that are left out stay. */
export function setSceneWorld(scene: Scene, world: WorldInput): void {
  setWorldOf(SceneAdapter.of(scene).effects, world);
}

const bakingCode = lazy(() => import('./world'));

/**
 * Makes ground for `setWorld` or `setSceneWorld` from the highest surface of the meshes in and under some nodes,
 * visible or not.
 */
export async function bakeHeightField(nodes: Node | readonly Node[], options: BakeOptions = {}): Promise<HeightField> {
  return (await bakingCode.load()).bakeHeightField(nodes, options);
}
