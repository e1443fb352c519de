import type { Camera } from '@babylonjs/core/Cameras/camera.js';

/** The left and the right, if each draw serves both, as with WebXR's multiview. Babylon's materials go by the same sign. */
export function eyesOf(camera: Camera | null): readonly Camera[] | undefined {
  return camera?.outputRenderTarget && camera.outputRenderTarget.getViewCount() > 1 ? camera.rigCameras : undefined;
}
