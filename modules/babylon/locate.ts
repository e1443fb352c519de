/** Between a scene's space and the simulation's, which is left-handed in any scene. */
import type { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '../base/pose';
import { anchorOf } from './bone-socket';

export function zSignOf(scene: Scene): number {
  return scene.useRightHandedSystem ? -1 : 1;
}

export function writePose(world: Matrix, scene: Scene, pose: Pose): void {
  pose.setMatrix(world.m);
  if (scene.useRightHandedSystem) pose.mirror();
}

/** Writes where a node stands, in the simulation's space. */
export function locate(node: Node, pose: Pose): void {
  writePose(anchorOf(node).computeWorldMatrix(true), node.getScene(), pose);
}
