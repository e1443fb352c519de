import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type * as runtime from '../runtime/api';
import { loadPrefab } from '../runtime/prefab/load-prefab';
import { SceneAdapter } from './scene-adapter';

export interface BabylonTypes {
  readonly node: Node;
  readonly root: TransformNode;
  readonly mesh: Mesh;
  readonly rotation: Quaternion | Vector3;
}

export type EffectPrefab = runtime.EffectPrefab<BabylonTypes>;
export type EffectInstance = runtime.EffectInstance<BabylonTypes>;
export type MeshHandle = runtime.MeshHandle<BabylonTypes>;
export type InstanceOptions = runtime.InstanceOptions<BabylonTypes>;
export type SpawnOptions = runtime.SpawnOptions<BabylonTypes>;

/** Of a `.vfx` with its files beside it, or of a `.vfxb` bundle. */
export async function loadEffect(
  source: runtime.EffectSource,
  scene: Scene,
  options: runtime.LoadOptions = {},
): Promise<EffectPrefab> {
  const prefab = await loadPrefab(source, SceneAdapter.of(scene).effects, options);
  if (scene.useOrderIndependentTransparency)
    Logger.Error(
      `${prefab.effect.name}: its particles will not show, since the scene has useOrderIndependentTransparency on.`,
    );
  return prefab as EffectPrefab;
}

/** Thins the emission of all effects in a scene alike, to keep their particles within a number. `Infinity` lifts it. */
export function setParticleBudget(scene: Scene, particles: number): void {
  SceneAdapter.of(scene).effects.setBudget(particles);
}
