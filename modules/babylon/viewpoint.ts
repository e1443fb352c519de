import type { Scene } from '@babylonjs/core/scene.js';
import type { Viewpoint } from '../simulation/draw-list';

const viewpoint = { position: new Float32Array(3), forward: new Float32Array(3) };

/** The scene's active camera, valid until the next call. */
export function viewpointOf(scene: Scene): Viewpoint {
  const matrix = scene.activeCamera?.getWorldMatrix().m;
  // A right-handed camera looks down its −Z.
  const sign = scene.useRightHandedSystem ? -1 : 1;
  for (let axis = 0; matrix && axis < 3; axis++) {
    viewpoint.position[axis] = matrix[12 + axis];
    viewpoint.forward[axis] = sign * matrix[8 + axis];
  }
  return viewpoint;
}
