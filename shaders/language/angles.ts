/** The angles of directions, in the expression language. */
import { polynomial } from './math';
import { float, type Float } from './scalars';
import { vec3, type Vec3 } from './vectors';

/** The angle of (x, y) from +X, in turns from −½ to ½. */
export function atan2(y: Float, x: Float): Float {
  const slope = x.abs().min(y.abs()).div(x.abs().max(y.abs()).max(1e-30));
  // Halving the angle brings the slope within reach of a short Taylor series.
  const half = slope.div(slope.mul(slope).add(1).sqrt().add(1));
  const octant = polynomial(
    half.mul(half),
    [1, -3, 5, -7, 9, -11, 13].map((odd) => 1 / (odd * Math.PI)),
  ).mul(half);
  const quadrant = y.abs().greater(x.abs()).select(float(0.25).sub(octant), octant);
  const upper = x.less(0).select(float(0.5).sub(quadrant), quadrant);
  return y.less(0).select(upper.neg(), upper);
}

/** The Euler angles, in degrees, that turn +Z to a direction with no roll. */
export function eulerToward({ x, y, z }: Vec3): Vec3 {
  return vec3(atan2(y.neg(), x.mul(x).add(z.mul(z)).sqrt()), atan2(x, z), 0).mul(360);
}
