import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Pose } from '../simulation/pose';

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

/** Writes where a node stands in the world. */
export function locate(node: Node, pose: Pose): void {
  node.computeWorldMatrix(true).decompose(scale, rotation, position);
  pose.set(position, rotation, scale);
}
