/** Where a collider or a force field stands, as kernels read it. */
import { cofactors, lengthOf, type Matrix3, matrixFrom } from '../../base/matrix3';
import { Pose } from '../../base/pose';
import type { Vector3 } from '../../fields/values';
import type { FeedContext } from '../module';
import type { ParameterMoment } from '../parameter-readers';
import type { Placeable } from '../world';
import { poseOf } from '../world-moves';

const placed = new Pose();
const point = new Float64Array(3);

/** Writes where one of the effect's own is in the world, with the effect's scale. */
export function placeOwn(thing: Placeable, at: ParameterMoment, host: FeedContext, into: Pose): Pose {
  const effectPose = at === 'previous' ? host.previousEffectPose : host.effectPose;
  into.copy(poseOf(thing)).applyParent(effectPose);
  if (!thing.point) return into;
  host.parameters!.point(thing.point, at, effectPose, point);
  for (let axis = 0; axis < 3; axis++) into.values[axis] += point[axis] - effectPose.values[axis];
  return into;
}

/** In the world, until the next call. */
export function placeOf(thing: Placeable, isOwn: boolean, host: FeedContext): Pose {
  return isOwn ? placeOwn(thing, host.seconds > 0 ? 'stepped' : 'now', host, placed) : poseOf(thing);
}

/** A centre and three axes, which are square to each other and may be mirrored. */
export const placeWords = 12;

/** Under a skew, a thing that `isFlat` keeps the slope of its top, and any other the line of its Y. */
export function writePlace(
  pose: Pose,
  isFlat: boolean,
  { origin }: { readonly origin: Vector3 },
  into: Float64Array,
): void {
  const axes = pose.skew && squared(pose.unitAxes(), isFlat);
  for (let axis = 0; axis < 3; axis++) into[axis] = pose.values[axis] - origin[axis];
  if (axes) into.set(axes, 3);
  else pose.writeTurn(into, 3);
  for (let axis = 0; axis < 3; axis++)
    if (pose.sign(axis) < 0) for (let part = 0; part < 3; part++) into[3 + 3 * axis + part] *= -1;
}

function squared(axes: Matrix3, isFlat: boolean): Matrix3 {
  const withAxis = (m: Matrix3, at: number, from: Matrix3): Matrix3 =>
    matrixFrom((axis, part) => (axis === at ? from : m)[3 * axis + part]);
  const withY = isFlat ? withAxis(axes, 1, cofactors(axes)) : axes;
  const withZ = withAxis(withY, 2, cofactors(withY));
  const square = withAxis(withZ, 0, cofactors(withZ));
  return matrixFrom((axis, part) => square[3 * axis + part] / (lengthOf(square, axis) || 1));
}
