import type { Destination } from '../../../shaders/particle/shading';
import type { Needs } from '../../compiler/draw-style';

/** Whether it needs more than a draw straight into the picture. */
export function needsPasses({ depth, resolutionScale, distorts }: Needs): boolean {
  return depth || distorts || resolutionScale < 1;
}

export function destinationOf({ resolutionScale, distorts }: Needs): Destination {
  return distorts ? 'distortion' : resolutionScale < 1 ? 'layer' : 'scene';
}
