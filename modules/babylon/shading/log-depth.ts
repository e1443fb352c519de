import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';

const isLogarithmic = (material: Material | null): boolean =>
  !!material?.useLogarithmicDepth && !material.disableDepthWrite;

function writesLogDepth(mesh: AbstractMesh): boolean {
  return mesh.isVisible && mesh.isEnabled() && !!mesh.subMeshes?.some((part) => isLogarithmic(part.getMaterial()));
}

/** Each material has the setting, and one mesh with it would hide all particles. A frame looks once. */
const answerFor = memoized((scene: Scene) => {
  let isInFrame = false;
  let known: boolean | undefined;
  scene.onBeforeRenderObservable.add(() => ((isInFrame = true), (known = undefined)));
  scene.onAfterRenderObservable.add(() => (isInFrame = false));
  return (): boolean =>
    (known =
      isInFrame && known !== undefined
        ? known
        : scene.materials.some(isLogarithmic) && scene.meshes.some(writesLogDepth));
});

export const usesLogDepth = (scene: Scene): boolean => answerFor(scene)();

/** 0, or else the active camera's depth buffer holds log2(1 + metres) divided by this. */
export function logDepthOf(scene: Scene): number {
  return scene.activeCamera && usesLogDepth(scene) ? Math.log2(scene.activeCamera.maxZ + 1) : 0;
}
