/** Where a system comes among the scene's transparent things, which Babylon draws by `alphaIndex` and then far to near. */
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { System } from '../prefab/effect';
import type { Pose } from '../simulation/pose';
import { renderer } from '../stack/renderer';

/** A step of `sortingOrder` outweighs any distance in a scene. */
const metresPerOrder = 1e6;
const nearest = 0.01;
/** In metres: enough to put trails under their own particles. */
const trailsBehind = 1e-4;

const sight = new Vector3();

/** A distance cannot be negative, so those below `nearest` are squeezed above 0 in the same order. */
function positive(distance: number): number {
  return distance >= nearest ? distance : nearest ** 2 / (2 * nearest - distance);
}

/**
 * Draw records are in world space, so the mesh's bounds serve only to order it, and its position to choose lights. Babylon's sort is stable: systems that
 * tie are drawn in the order in which their meshes were made.
 */
export function placeInDrawOrder(
  mesh: Mesh,
  pose: Pose,
  { sortingOrder, sortingFudge }: System['renderer'],
  isTrail: boolean,
): void {
  mesh.doNotSyncBoundingInfo = true;
  const emitter = mesh.position.set(pose.values[0], pose.values[1], pose.values[2]);
  const center = mesh.getBoundingInfo().boundingSphere.centerWorld.copyFrom(emitter);
  const camera = mesh.getScene().activeCamera;
  // Every mesh starts with the highest finite index, so the orders above 0 share one and are told apart by distance.
  mesh.alphaIndex = sortingOrder > 0 ? Infinity : sortingOrder < 0 ? sortingOrder : Number.MAX_VALUE;
  if (!camera || (sortingFudge === 0 && sortingOrder <= 0 && !isTrail)) return;

  const distance = emitter.subtractToRef(camera.globalPosition, sight).length();
  const ordersAbove = sortingOrder > 0 ? renderer.fields.sortingOrder.max - sortingOrder + 1 : 0;
  if (distance === 0) sight.set(0, 0, 1);
  sight
    .normalize()
    .scaleInPlace(positive(distance + sortingFudge + (isTrail ? trailsBehind : 0) + ordersAbove * metresPerOrder));
  camera.globalPosition.addToRef(sight, center);
}
