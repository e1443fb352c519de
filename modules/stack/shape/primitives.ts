/** The shapes that are formulas. */
import { cos, cubeRoot, lerp, reciprocal, sin, turnsPerDegree } from '../../../shaders/language/math';
import { type Float, float } from '../../../shaders/language/scalars';
import { vec3, type Vec3 } from '../../../shaders/language/vectors';
import type { ShapeInputs, ShapeType } from './fields';
import { rareShapeCode } from './rare-code';
import type { Random, Sample } from './sample';

const forward = vec3(0, 0, 1);

/** The texture lies in the XY plane, and reaches `reach` from the centre. */
function planarUv(position: Vec3, reach: Float | number): Vec3 {
  return position.mul(reciprocal(float(reach).mul(2))).add(0.5);
}

/** `along` is the share of the way round the arc, or along the edge. */
export function samplePrimitive(
  shapeType: Exclude<ShapeType, 'mesh' | 'skinnedMeshRenderer' | 'dissolveEdge'>,
  shape: ShapeInputs,
  along: Float,
  random: Random,
): Sample {
  const around = along.mul(shape.arc.mul(turnsPerDegree));
  const outward = vec3(cos(around), sin(around), 0);
  const hollow = float(1).sub(shape.radiusThickness);
  // Even density: the radius to the power of the dimension is uniform.
  const inDisc = lerp(hollow.mul(hollow), 1, random('radius')).sqrt();
  const inBall = cubeRoot(lerp(hollow.mul(hollow).mul(hollow), 1, random('radius')));
  const onDisc = outward.mul(shape.radius.mul(inDisc));
  const inBox = vec3(random('x'), random('y'), random('z')).sub(0.5);
  const sample = (position: Vec3, direction: Vec3, reach: Float | number): Sample => ({
    position,
    direction,
    uv: planarUv(position, reach),
  });

  switch (shapeType) {
    case 'sphere':
    case 'hemisphere': {
      const z = lerp(shapeType === 'sphere' ? -1 : 0, 1, random('z'));
      const direction = outward.mul(float(1).sub(z.mul(z)).sqrt()).add(forward.mul(z));
      return sample(direction.mul(shape.radius.mul(inBall)), direction, shape.radius);
    }
    case 'cone':
    case 'coneVolume': {
      const tilt = shape.angle.mul(turnsPerDegree);
      const direction = outward
        .mul(inDisc.mul(sin(tilt)))
        .add(forward.mul(cos(tilt)))
        .unit();
      const travel = shapeType === 'coneVolume' ? random('z').mul(shape.length) : 0;
      return { position: onDisc.add(direction.mul(travel)), direction, uv: planarUv(onDisc, shape.radius) };
    }
    case 'circle':
      return sample(onDisc, outward, shape.radius);
    case 'donut': {
      const direction = outward.mul(cos(random('z'))).add(forward.mul(sin(random('z'))));
      const position = outward.mul(shape.radius).add(direction.mul(shape.donutRadius.mul(inDisc)));
      return sample(position, direction, shape.radius.add(shape.donutRadius));
    }
    case 'box':
      return sample(inBox, forward, 0.5);
    case 'boxShell':
    case 'boxEdge':
      return sample(rareShapeCode.code.onHollowBox(shape, inBox, random), forward, 0.5);
    case 'rectangle':
      return sample(vec3(inBox.x, inBox.y, 0), forward, 0.5);
    case 'singleSidedEdge':
      return sample(vec3(along.sub(0.5).mul(shape.radius.mul(2)), 0, 0), vec3(0, 1, 0), shape.radius);
  }
}
