import { lerp } from '../../../shaders/language/math';
import { type Float, float } from '../../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../../shaders/language/vectors';
import type { ShapeInputs } from './fields';
import type { Random } from './sample';

/** 1 on one axis, picked in proportion to `weights`, and 0 on the others. */
function pickAxis(weights: Vec3, random: Float): Vec3 {
  const pick = weights.x.add(weights.y).add(weights.z).mul(random);
  return pick
    .less(weights.x)
    .select(vec3(1, 0, 0), pick.less(weights.x.add(weights.y)).select(vec3(0, 1, 0), vec3(0, 0, 1)));
}

/** Faces count by their area and edges by their length, so that a stretched box is still covered evenly. */
export function onHollowBox({ shapeType, scale, boxThickness }: ShapeInputs, inside: Vec3, random: Random): Vec3 {
  const size = scale.map((part) => part.abs());
  const atWalls =
    shapeType === 'boxShell'
      ? pickAxis(vec3(size.y.mul(size.z), size.x.mul(size.z), size.x.mul(size.y)), random('axis'))
      : pickAxis(size, random('axis')).map((along) => float(1).sub(along));
  return inside.map((part, axis) => {
    const wall = part.less(0).select(float(-0.5), float(0.5));
    return atWalls.parts[axis].greater(0).select(lerp(wall, part, boxThickness.parts[axis]), part);
  });
}
