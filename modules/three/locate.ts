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

/** For each scene, while its effects step or list their draws: an object that stands for that span, in which nothing moves. */
export const stillSpans = new WeakMap<Object3D, object>();

export function whileStill<Result>(scene: Object3D, work: () => Result): Result {
  stillSpans.set(scene, {});
  try {
    return work();
  } finally {
    stillSpans.delete(scene);
  }
}
