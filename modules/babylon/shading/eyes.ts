/** Multiview, as WebXR has it: each draw serves both eyes. Kunai's own targets then hold the two side by side. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';

/** While Kunai draws into its own targets: the eyes, and the one whose half is being drawn. */
export const inTurn: { eyes?: readonly Camera[]; eye: number } = { eye: 0 };

/** The left and the right, or none without multiview. Babylon's materials go by the same sign. */
export function eyesOf(camera: Camera | null): readonly Camera[] | undefined {
  const isMultiview = camera?.outputRenderTarget?.getViewCount() === 2 && camera.rigCameras.length === 2;
  return isMultiview ? camera.rigCameras : inTurn.eyes;
}

const toRight = new Matrix();

/** From the left eye's view to the right eye's clip space. */
export function rightProjectionOf(camera: Camera): Matrix {
  // A camera would fit its projection to the target in hand.
  if (inTurn.eyes) return toRight;
  const right = camera.rigCameras[1];
  camera.getScene().getViewMatrix().invertToRef(toRight).multiplyToRef(right.getViewMatrix(), toRight);
  return toRight.multiplyToRef(right.getProjectionMatrix(), toRight);
}
