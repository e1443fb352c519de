import { memoized } from '../../base/memoized';
import type { Surface } from '../../assets/assets';
import { box, type Line } from './lines';
import { Point } from './point';

/** Above this, a wireframe hides the particles and is slow to project. */
const mostTriangles = 1000;

export const boundsOutline = memoized(({ positions }: Surface): Line[] => {
  const [low, high] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  positions.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value);
    high[i % 3] = Math.max(high[i % 3], value);
  });
  const [min, max] = [new Point(...low), new Point(...high)];
  return box(max.subtract(min), min.add(max).scale(0.5));
});

/** A wireframe, or the bounds of a dense model. */
export const modelOutline = memoized((surface: Surface): Line[] => {
  const { positions, indices } = surface;
  if (indices.length > 3 * mostTriangles) return boundsOutline(surface);
  return Array.from({ length: indices.length / 3 }, (_, triangle) =>
    [0, 1, 2, 0].map((corner) => new Point(...positions.subarray(3 * indices[3 * triangle + corner]).subarray(0, 3))),
  );
});
