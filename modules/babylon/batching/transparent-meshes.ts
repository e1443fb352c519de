import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Ranked } from '../draw-order';
import type { Sphere } from './screen-cells';

export type Obstacle = Ranked & Sphere;

/** The scene's own transparent things, ranked as Babylon will rank them. Particles must stay on their side of each. */
export function listTransparentMeshes(scene: Scene, into: Obstacle[]): number {
  const eye = scene.activeCamera!.globalPosition;
  let count = 0;
  for (let m = 0; m < scene.meshes.length; m++) {
    const mesh = scene.meshes[m];
    const { hasInstances, hasThinInstances, subMeshes, skeleton, morphTargetManager } = mesh as Mesh;
    if (mesh.isAnInstance || !subMeshes) continue;
    if (!hasInstances && !(mesh.isVisible && mesh.isEnabled())) continue;
    for (let p = 0; p < subMeshes.length; p++) {
      const part = subMeshes[p];
      // Asking for the material of a mesh that has none would make the scene's default.
      const blends = mesh.material ? part.getMaterial()?.needAlphaBlendingForMesh(mesh) : mesh.visibility < 1;
      if (!blends) continue;
      mesh.computeWorldMatrix();
      const { centerWorld: center, radiusWorld } = part.getBoundingInfo().boundingSphere;
      const mayStray =
        hasInstances || hasThinInstances || skeleton || morphTargetManager || mesh.alwaysSelectAsActiveMesh;
      const obstacle = (into[count++] ??= { alphaIndex: 0, distance: 0, serial: -1, x: 0, y: 0, z: 0, radius: 0 });
      obstacle.alphaIndex = mesh.alphaIndex;
      obstacle.distance = Vector3.Distance(center, eye);
      obstacle.x = center.x;
      obstacle.y = center.y;
      obstacle.z = center.z;
      obstacle.radius = mayStray ? Infinity : radiusWorld;
    }
  }
  return count;
}
