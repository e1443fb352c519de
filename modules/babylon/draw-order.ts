/** Where a system comes among the scene's transparent things, which Babylon draws by `alphaIndex` and then far to near. */
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { slot } from '../stack/slots';
import type { SystemSimulation } from '../simulation/system-simulation';
import { renderer } from '../stack/renderer';
import { measure, zSignOf } from './locate';

export interface Ranked {
  alphaIndex: number;
  distance: number;
  /** Settles ties: what was made first is drawn first. */
  readonly serial: number;
}

/** A step of `sortingOrder` outweighs any distance in a scene. */
const metresPerOrder = 1e6;
const nearest = 0.01;
/** In metres: enough to put trails under their own particles. */
const trailsBehind = 1e-4;

/** A distance cannot be negative, so those below `nearest` are squeezed above 0 in the same order. */
function positive(distance: number): number {
  return distance >= nearest ? distance : nearest ** 2 / (2 * nearest - distance);
}

/** For the scene's active camera. */
export function rank(into: Ranked, { block, system }: SystemSimulation, isTrail: boolean, scene: Scene): void {
  const { sortingOrder, sortingFudge } = system.renderer;
  // Every mesh starts with the highest finite index, so the orders above 0 share one and are told apart by distance.
  into.alphaIndex = sortingOrder > 0 ? Infinity : sortingOrder < 0 ? sortingOrder : Number.MAX_VALUE;
  const ordersAbove = sortingOrder > 0 ? renderer.fields.sortingOrder.max - sortingOrder + 1 : 0;
  const fudge = sortingFudge + (isTrail ? trailsBehind : 0) + ordersAbove * metresPerOrder;
  into.distance = positive(measure(into, scene.activeCamera!, block.floats, slot.pose).distance + fudge);
}

/** Babylon would settle a tie by the order of its meshes, which changes as batches are reused. */
export function justAfter(later: Ranked, earlier: Ranked): void {
  if (later.alphaIndex !== earlier.alphaIndex) return;
  later.distance = Math.min(later.distance, earlier.distance * (1 - 1e-14) - 1e-10);
}

/** Draw records are in world space, so the mesh's bounds serve only to order it, and its position to choose lights. */
export function placeInDrawOrder(mesh: Mesh, { alphaIndex, distance }: Ranked, { pose }: SystemSimulation): void {
  const scene = mesh.getScene();
  mesh.doNotSyncBoundingInfo = true;
  mesh.alphaIndex = alphaIndex;
  mesh.position.set(pose.values[0], pose.values[1], pose.values[2] * zSignOf(scene));
  mesh.getBoundingInfo().boundingSphere.centerWorld.copyFrom(scene.activeCamera!.globalPosition).z += distance;
}
