/** Between three's space, which is right-handed, and the simulation's. */
import type { Matrix4, Object3D } from 'three';
import type { Pose } from '../base/pose';

export function writePose({ elements }: Matrix4, pose: Pose): void {
  pose.setMatrix(elements).mirror();
}

export function worldMatrixOf(object: Object3D): Matrix4 {
  object.updateWorldMatrix(true, false);
  return object.matrixWorld;
}

/** Writes where an object stands, in the simulation's space. */
export function locate(object: Object3D, pose: Pose): void {
  writePose(worldMatrixOf(object), pose);
}
