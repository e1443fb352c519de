/** Between a scene's space and the simulation's, which is left-handed in any scene. */
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Pose } from '../base/pose';
import { anchorOf } from './bone-socket';

export function zSignOf(scene: Scene): number {
  return scene.useRightHandedSystem ? -1 : 1;
}

/** Turns a pose in the scene's space into the simulation's. */
export function toSimulationSpace(scene: Scene, pose: Pose): void {
  if (scene.useRightHandedSystem) pose.mirror();
}

/** Writes where a node stands, in the simulation's space. */
export function locate(node: Node, pose: Pose): void {
  pose.setMatrix(anchorOf(node).computeWorldMatrix(true).m);
  toSimulationSpace(node.getScene(), pose);
}

export const unturned = Quaternion.Identity();
const fromAngles = new Quaternion();

/** A node's turn, if that with its position and scaling is all that its local matrix holds, and there is no mirror. */
export function plainTurnOf(node: TransformNode): Quaternion | undefined {
  const { rotation, rotationQuaternion: given, scaling } = node;
  const isPlain =
    !(node.billboardMode || node.infiniteDistance || node.isWorldMatrixFrozen || node.isUsingPivotMatrix()) &&
    node.scalingDeterminant === 1 &&
    Math.min(scaling.x, scaling.y, scaling.z) > 0;
  const hasAngles = rotation.x || rotation.y || rotation.z;
  if (!isPlain || (given && (hasAngles || !(Math.abs(given.lengthSquared() - 1) < 1e-9)))) return undefined;
  return given ?? (hasAngles ? Quaternion.FromEulerVectorToRef(rotation, fromAngles) : unturned);
}
