import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { memoized } from '../../base/memoized';
import { fastestCamera } from '../../stack/render-modes/stretch';
import { frameSeconds } from '../frame-seconds';

const motionOf = memoized<Camera, { frame: number; position: Vector3; velocity: Vector3 }>(() => ({
  frame: NaN,
  position: new Vector3(),
  velocity: new Vector3(),
}));
const inView = new Vector3();

/** Since the last frame, in view space. It is 0 across a cut, and lasts until the next call. */
export function velocityInView(camera: Camera): Vector3 {
  const scene = camera.getScene();
  const motion = motionOf(camera);
  const { position, velocity } = motion;
  if (motion.frame !== scene.getFrameId()) {
    camera.globalPosition.subtractToRef(position, velocity).scaleInPlace(1 / frameSeconds(scene));
    if (!(motion.frame === scene.getFrameId() - 1 && velocity.length() <= fastestCamera)) velocity.setAll(0);
    position.copyFrom(camera.globalPosition);
    motion.frame = scene.getFrameId();
  }
  return Vector3.TransformNormalToRef(velocity, scene.getViewMatrix(), inView);
}
