import type { DrawWrapper } from '@babylonjs/core/Materials/drawWrapper.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { drawStatesOf } from '../late-internals';

export interface ShaderState {
  readonly state: DrawWrapper;
  readonly effect: Effect | null;
  readonly defines: MaterialDefines;
}

/** As they are now, for the passes in which its own materials draw it. */
export function shaderStatesOf(mesh: AbstractMesh): ShaderState[] {
  return drawStatesOf(mesh).flatMap((state) =>
    state.defines instanceof MaterialDefines ? { state, effect: state.effect, defines: state.defines } : [],
  );
}

/** An instance is drawn as its source is, and does not count. */
export function hasMaterial(mesh: AbstractMesh, isSo: (material: Material) => boolean): boolean {
  const parts = mesh.isAnInstance ? undefined : mesh.subMeshes;
  for (let i = 0; i < (parts?.length ?? 0); i++) {
    const material = parts![i].getMaterial();
    if (material && isSo(material)) return true;
  }
  return false;
}
