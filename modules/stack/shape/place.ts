/** From a sample of the bare shape to a newborn's position and direction. */
import { randomDirection } from '../../../shaders/language/math';
import { alongAxes, axesOf, fromEuler } from '../../../shaders/language/rotations';
import { type Float, float } from '../../../shaders/language/scalars';
import { broadcast, vec3, type Vec3 } from '../../../shaders/language/vectors';
import type { Newborn } from '../module';
import { isMesh, type ShapeInputs } from './fields';
import type { Random, Sample } from './sample';

function unitOr(vector: Vec3, fallback: Vec3): Vec3 {
  return vector.dot(vector).greater(1e-20).select(vector.unit(), fallback);
}

function blendToward(direction: Vec3, target: Vec3, amount: Float): Vec3 {
  return amount.greater(0).select(unitOr(direction.lerp(target, amount), direction), direction);
}

/** Proportional to 1 / scale, which keeps a normal square to its surface, but with no division by a scale of 0. */
function normalScale({ x, y, z }: Vec3): Vec3 {
  return vec3(y.mul(z), x.mul(z), x.mul(y)).mul(x.mul(y).mul(z).less(0).select(float(-1), float(1)));
}

export function place(inputs: ShapeInputs, sample: Sample, random: Random, newborn: Newborn): void {
  const onEdge = inputs.shapeType === 'dissolveEdge';
  const onMesh = onEdge || isMesh(inputs.shapeType);
  // A dissolving edge is wherever its mesh is.
  const shape = onEdge ? { ...inputs, position: broadcast(0), rotation: broadcast(0), scale: broadcast(1) } : inputs;
  // A shape flattened along its direction, such as a box of no depth, still emits that way.
  const heading = unitOr(sample.direction.mul(onMesh ? normalScale(shape.scale) : shape.scale), sample.direction);
  const point = sample.position.mul(shape.scale).add(onMesh ? heading.mul(shape.normalOffset) : 0);
  const scattered = blendToward(
    heading,
    randomDirection(random('scatter.around'), random('scatter.z')),
    shape.randomDirectionAmount,
  );
  const direction = blendToward(scattered, point.unit(), shape.sphericalDirectionAmount);
  const jitter = vec3(random('jitter.x'), random('jitter.y'), random('jitter.z'))
    .sub(0.5)
    .mul(shape.randomPositionAmount.mul(2));

  const axes = axesOf(fromEuler(shape.rotation));
  newborn.position = alongAxes(axes, point.add(jitter)).add(shape.position);
  newborn.direction = alongAxes(axes, direction);
}
