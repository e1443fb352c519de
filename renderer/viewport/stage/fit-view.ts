import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { ParticleSnapshot } from '../../../modules/compiler/inspect';

export interface Crowd {
  readonly particles: readonly Pick<ParticleSnapshot, 'position' | 'size'>[];
  /** How many of them may be left outside each edge of the view. */
  readonly strayShare: number;
}

export interface Lens {
  /** From the world to the camera, with Z ahead. Only its rotation counts. */
  readonly view: Matrix;
  /** The tangents of half the field of view, across and up. */
  readonly slopes: readonly [number, number];
  readonly near: number;
}

/** Of the view's width or height. */
const filledShare = 0.88;
const leastRadius = 0.05;

/** The nearest place from which a camera with this heading sees the crowds, in the middle of its view. */
export function fitView(crowds: readonly Crowd[], { view, slopes, near }: Lens): { target: Vector3; distance: number } {
  const seen = crowds.map(({ particles }) =>
    particles.map(({ position, size: [width, height] }) => ({
      place: Vector3.TransformNormal(Vector3.FromArray(position), view).asArray(),
      radius: Math.max(Math.abs(width) / 2, Math.abs(height) / 2, leastRadius),
    })),
  );
  /** Where a plane that leans back by `slope` comes to rest against them, along an axis. */
  const reach = (axis: number, way: number, slope = 0): number =>
    Math.max(
      ...seen.map((balls, i) => {
        const ends = Float64Array.from(balls, ({ place, radius }) => way * place[axis] + radius - slope * place[2]);
        return ends.sort().at(-1 - Math.floor(crowds[i].strayShare * ends.length)) ?? -Infinity;
      }),
    );
  const [across, up] = slopes.map((fullSlope, axis) => {
    const slope = filledShare * fullSlope;
    const [high, low] = [reach(axis, 1, slope), reach(axis, -1, slope)];
    return { middle: (high - low) / 2, eye: -(high + low) / (2 * slope) };
  });
  const [nearest, farthest] = [-reach(2, -1), reach(2, 1)];
  const eye = Math.min(across.eye, up.eye, nearest - near);
  const middle = new Vector3(across.middle, up.middle, (nearest + farthest) / 2);
  return { target: Vector3.TransformNormal(middle, Matrix.Invert(view)), distance: middle.z - eye };
}
