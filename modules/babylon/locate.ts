/** Between a scene's space and the simulation's, which is left-handed in any scene. */
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '../base/pose';
import { hasMoved } from './internals';

export function zSignOf(scene: Scene): number {
  return scene.useRightHandedSystem ? -1 : 1;
}

/** Writes where a node stands, in the simulation's space. */
export function locate(node: Node, pose: Pose): void {
  pose.setMatrix(node.computeWorldMatrix(true).m);
  if (node.getScene().useRightHandedSystem) pose.mirror();
}

/** Likewise for one node, again and again. Unless forced, it returns `false`, at no cost, if the node has stood still. */
export function locator(node: Node): (pose: Pose, isForced: boolean) => false | void {
  let seen = -1;
  return (pose, isForced) => {
    if (!isForced && !node.parent && !hasMoved(node) && node.worldMatrixFromCache.updateFlag === seen) return false;
    locate(node, pose);
    seen = node.worldMatrixFromCache.updateFlag;
  };
}
