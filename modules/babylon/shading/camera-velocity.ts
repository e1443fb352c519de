import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { memoized } from '../../base/memoized';
import { CameraMotion } from '../../runtime/camera-motion';
import { frameSeconds } from '../frame-seconds';

const motionOf = memoized<Camera, CameraMotion>(() => new CameraMotion());
const inView = new Vector3();

/** It lasts until the next call. */
export function velocityInView(camera: Camera): Vector3 {
  const scene = camera.getScene();
  const { x, y, z } = motionOf(camera).follow(camera.globalPosition, scene.getFrameId(), frameSeconds(scene));
  return Vector3.TransformNormalFromFloatsToRef(x, y, z, scene.getViewMatrix(), inView);
}
