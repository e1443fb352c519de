import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { eyesOf, inTurn, rightProjectionOf } from '../shading/eyes';

/** Babylon would give each material a shader for two views, which cannot draw into a plain target. */
export function withEyesInTurn(camera: Camera | null, work: () => void): void {
  const eyes = eyesOf(camera);
  if (!camera || !eyes) return work();
  const { outputRenderTarget } = camera;
  rightProjectionOf(camera);
  inTurn.eyes = eyes;
  camera.outputRenderTarget = null;
  try {
    work();
  } finally {
    inTurn.eyes = undefined;
    camera.outputRenderTarget = outputRenderTarget;
    camera.getEngine().setViewport(camera.viewport);
  }
}
