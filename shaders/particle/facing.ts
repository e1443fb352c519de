/** Which side of a face the camera sees. */
import { sign } from '../language/math';
import type { Float } from '../language/scalars';
import type { Vec3 } from '../language/vectors';
import { sightThrough } from './scene';
import type { Shading } from './shading';

/** A `surface` step, for geometry whose far side is lit as a surface of its own. */
export function turnNormalToEye(_: unknown, shading: Shading): void {
  const { normal, viewPoint } = shading;
  shading.normal = normal.dot(viewPoint).less(0).select(normal, normal.mul(-1));
}

/**
 * Above 0 where the camera is on the side of the face that `direction` points to. It does not go by winding, which a
 * flipped particle, a mirror or a right-handed scene would turn round.
 */
export function facingAlong(direction: Vec3, { corner, interpolate, slopes }: Shading): Float {
  const point = interpolate(corner.point);
  const [x, y] = slopes(point);
  const face = x.cross(y).unit();
  return face.dot(sightThrough(point)).mul(sign(point.z)).mul(face.dot(direction)).neg();
}
