import { saturate } from '../../language/math';
import type { Float } from '../../language/scalars';
import { viewport } from '../scene';
import type { Formula } from '../shading';

/** By depth along the view axis. Distance from the camera would fade the middle of the screen and spare its edges. */
export const cameraFadeFormula: Formula<{ distance: Float }> = {
  color({ distance }, shading) {
    shading.fade = shading.fade.mul(saturate(shading.viewPoint.z.abs().sub(viewport.z).div(distance)));
  },
};
