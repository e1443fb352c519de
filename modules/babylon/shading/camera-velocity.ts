import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CameraMotion } from '../../runtime/camera-motion';
import { frameSeconds } from '../frame-seconds';

const motions = new WeakMap<Camera, CameraMotion>();
const inView = new Vector3();

/** Says that the camera has been put somewhere else, and has not moved there. */
export function noteCut(camera: Camera): void {
  motions.delete(camera);
  // Its position would otherwise stay as it was until the next frame.
  camera.getViewMatrix();
}

/** It lasts until the next call. */
export function velocityInView(camera: Camera): Vector3 {
  const scene = camera.getScene();
  const motion = motions.get(camera) ?? new CameraMotion();
  motions.set(camera, motion);
  const { x, y, z } = motion.follow(camera.globalPosition, scene.getFrameId(), frameSeconds(scene));
  return Vector3.TransformNormalFromFloatsToRef(x, y, z, scene.getViewMatrix(), inView);
}
