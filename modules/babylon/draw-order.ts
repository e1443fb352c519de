/** Between the runtime's ranks and Babylon's, which draws transparent things by `alphaIndex` and then far to near. */
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Draw, TransparentMesh } from '../runtime/draws/draw';
import { renderer } from '../stack/renderer';
import { zSignOf } from './locate';

/** A step of `sortingOrder` outweighs any distance in a scene. */
const metresPerOrder = 1e6;
/** Babylon's distances cannot be negative, so ranks below this are squeezed above 0 in the same order. */
const nearest = 0.01;

const last = { alphaIndex: 0, distance: 0 };

/** Draw records are in world space, so the mesh's bounds serve only to order it, and its position to choose lights. */
export function placeInDrawOrder(mesh: Mesh, { order, emitter }: Draw, distance: number, followsLast: boolean): void {
  const scene = mesh.getScene();
  // Every mesh starts with the highest finite index, so the orders above 0 share one and are told apart by distance.
  const alphaIndex = order > 0 ? Infinity : order < 0 ? order : Number.MAX_VALUE;
  if (order > 0) distance += (renderer.fields.sortingOrder.max - order + 1) * metresPerOrder;
  if (distance < nearest) distance = nearest ** 2 / (2 * nearest - distance);
  // Babylon would settle a tie by the order of its meshes, which changes as they are reused.
  if (followsLast && alphaIndex === last.alphaIndex) distance = Math.min(distance, last.distance * (1 - 1e-14) - 1e-10);
  last.distance = distance;
  mesh.alphaIndex = last.alphaIndex = alphaIndex;
  mesh.position.set(emitter[0], emitter[1], emitter[2] * zSignOf(scene));
  mesh.getBoundingInfo().boundingSphere.centerWorld.copyFrom(scene.activeCamera!.globalPosition).z += distance;
}

/** An index that a game has set lies among the orders below 0, or between −1 and 0. */
function orderOf(alphaIndex: number): number {
  if (alphaIndex <= -1 || alphaIndex === Infinity) return alphaIndex;
  return alphaIndex === Number.MAX_VALUE ? 0 : -1 / (alphaIndex + 2);
}

export function listTransparentMeshes(scene: Scene, into: TransparentMesh[]): number {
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
      const distance = Vector3.Distance(center, eye);
      const listed = (into[count++] ??= { order: 0, distance: 0, x: 0, y: 0, z: 0, radius: 0 });
      listed.order = orderOf(mesh.alphaIndex);
      listed.distance = distance < nearest ? 2 * nearest - nearest ** 2 / distance : distance;
      listed.x = center.x;
      listed.y = center.y;
      listed.z = center.z;
      listed.radius = mayStray ? Infinity : radiusWorld;
    }
  }
  return count;
}
