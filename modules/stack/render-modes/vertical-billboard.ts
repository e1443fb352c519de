import { alongAxes } from '../../../shaders/language/rotations';
import { vec3 } from '../../../shaders/language/vectors';
import { quadCorner, type QuadValues } from '../../../shaders/particle/geometry/quad';
import { directionInView, unitOr } from '../../../shaders/particle/scene';
import { quadMode } from './quad-mode';
import { defineRenderMode } from './render-mode';

/** Upright, and turned about the world's Y toward the camera's plane. */
export const verticalBillboard = defineRenderMode({
  ...quadMode,
  plane: 'upright',
  vertex(values: QuadValues, vertex) {
    const up = directionInView(vec3(0, 1, 0));
    const right = unitOr(up.cross(vec3(0, 0, 1)), vec3(1, 0, 0));
    return quadCorner(values, vertex, (offset) => alongAxes([right, up, right.cross(up)], offset));
  },
});
