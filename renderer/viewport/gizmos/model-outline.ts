import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { memoized } from '../../../modules/base/memoized';
import type { Surface } from '../../../modules/assets/assets';
import { box, type Line } from './lines';

/** Above this, a wireframe hides the particles and is slow to project. */
const mostTriangles = 1000;

export const boundsOutline = memoized(({ positions }: Surface): Line[] => {
  const [min, max, point] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity), new Vector3()];
  for (let i = 0; i < positions.length; i += 3) Vector3.CheckExtends(point.fromArray(positions, i), min, max);
  return box(max.subtract(min), Vector3.Center(min, max));
});

/** A wireframe, or the bounds of a dense model. */
export const modelOutline = memoized((surface: Surface): Line[] => {
  const { positions, indices } = surface;
  if (indices.length > 3 * mostTriangles) return boundsOutline(surface);
  return Array.from({ length: indices.length / 3 }, (_, triangle) =>
    [0, 1, 2, 0].map((corner) => Vector3.FromArray(positions, 3 * indices[3 * triangle + corner])),
  );
});
