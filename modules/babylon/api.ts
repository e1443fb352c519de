import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type * as runtime from '../runtime/api';
import { isImported, loadImported } from '../runtime/prefab/load-imported';
import { loadPrefab } from '../runtime/prefab/load-prefab';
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

/** Of a `.vfx` with its files beside it, or of a `.vfxb` bundle. */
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
