import { vec3 } from '../../../shaders/language/vectors';
import { quadCorner, type QuadValues } from '../../../shaders/particle/geometry/quad';
import { directionInView } from '../../../shaders/particle/scene';
import { quadMode } from './quad-mode';
import { defineRenderMode } from './render-mode';

/** Flat on the ground, with its top toward +Z. */
export const horizontalBillboard = defineRenderMode({
  ...quadMode,
  plane: 'ground',
  vertex: (values: QuadValues, vertex) =>
    quadCorner(values, vertex, ({ x, y, z }) => directionInView(vec3(x, z.neg(), y))),
});
