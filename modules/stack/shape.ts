import { choice, number, vector } from '../fields/fields';
import { cos, cubeRoot, lerp, sin, turnsPerDegree } from '../kernel/math';
import { alongAxes, axesOf, fromEuler } from '../kernel/rotations';
import { type Float, float } from '../kernel/scalars';
import { vec3, type Vec3 } from '../kernel/vectors';
import { defineModule, type Inputs } from './module';

const cones = ['cone', 'coneVolume'] as const;
const round = ['sphere', 'hemisphere', ...cones, 'circle', 'donut'] as const;

const fields = {
  shapeType: choice([...round, 'box', 'rectangle', 'singleSidedEdge'], {
    default: 'cone',
    label: 'Shape',
    help: 'Cones, boxes and rectangles emit along +Z, an edge along +Y, and the rest outward.',
  }),
  angle: number(25, { unit: '°', min: 0, max: 90, when: { shapeType: cones }, help: 'The tilt at the rim.' }),
  radius: number(1, {
    unit: 'm',
    min: 0,
    when: { shapeType: [...round, 'singleSidedEdge'] },
    help: 'The radius, or half the length of an edge.',
  }),
  donutRadius: number(0.2, { unit: 'm', min: 0, when: { shapeType: ['donut'] }, help: 'The radius of the tube.' }),
  radiusThickness: number(1, {
    min: 0,
    max: 1,
    when: { shapeType: round },
    help: '0 emits from the rim alone; 1 fills the shape evenly.',
  }),
  arc: number(360, {
    unit: '°',
    min: 0,
    max: 360,
    when: { shapeType: round },
    help: 'The part of the circle in use, from +X toward +Y.',
  }),
  length: number(5, { unit: 'm', min: 0, when: { shapeType: ['coneVolume'] }, help: 'How far the volume reaches.' }),
  position: vector([0, 0, 0], { unit: 'm', help: 'Moves the shape from the emitter.' }),
  rotation: vector([0, 0, 0], { unit: '°', help: 'Turns the shape about Z, then X, then Y.' }),
  scale: vector([1, 1, 1], { help: 'Stretches the shape. For a box or rectangle, its size in metres.' }),
};

interface Sample {
  position: Vec3;
  direction: Vec3;
}

const forward = vec3(0, 0, 1);

function sample(shape: Inputs<typeof fields>, random: (stream: string) => Float): Sample {
  const around = random('arc').mul(shape.arc.mul(turnsPerDegree));
  const outward = vec3(cos(around), sin(around), 0);
  const hollow = float(1).sub(shape.radiusThickness);
  // Even density: the radius to the power of the dimension is uniform.
  const inDisc = lerp(hollow.mul(hollow), 1, random('radius')).sqrt();
  const inBall = cubeRoot(lerp(hollow.mul(hollow).mul(hollow), 1, random('radius')));
  const centred = (axis: string): Float => random(axis).sub(0.5);

  switch (shape.shapeType) {
    case 'sphere':
    case 'hemisphere': {
      const z = lerp(shape.shapeType === 'sphere' ? -1 : 0, 1, random('z'));
      const direction = outward.mul(float(1).sub(z.mul(z)).sqrt()).add(forward.mul(z));
      return { position: direction.mul(shape.radius.mul(inBall)), direction };
    }
    case 'cone':
    case 'coneVolume': {
      const tilt = shape.angle.mul(turnsPerDegree);
      const direction = outward
        .mul(inDisc.mul(sin(tilt)))
        .add(forward.mul(cos(tilt)))
        .unit();
      const travel = shape.shapeType === 'coneVolume' ? random('z').mul(shape.length) : 0;
      return { position: outward.mul(shape.radius.mul(inDisc)).add(direction.mul(travel)), direction };
    }
    case 'circle':
      return { position: outward.mul(shape.radius.mul(inDisc)), direction: outward };
    case 'donut': {
      const direction = outward.mul(cos(random('z'))).add(forward.mul(sin(random('z'))));
      return { position: outward.mul(shape.radius).add(direction.mul(shape.donutRadius.mul(inDisc))), direction };
    }
    case 'box':
      return { position: vec3(centred('x'), centred('y'), centred('z')), direction: forward };
    case 'rectangle':
      return { position: vec3(centred('x'), centred('y'), 0), direction: forward };
    case 'singleSidedEdge':
      return { position: vec3(centred('x').mul(shape.radius.mul(2)), 0, 0), direction: vec3(0, 1, 0) };
  }
}

/** Picks a point and a direction, then scales, rotates and offsets them. */
export const shape = defineModule({
  title: 'Shape',
  help: 'Where particles are born and which way they leave. When off, they leave the origin along +Z.',
  fields,
  birth(inputs, { newborn, random }) {
    const { position, direction } = sample(inputs, random);
    const axes = axesOf(fromEuler(inputs.rotation));
    // A shape flattened along its direction, such as a box of no depth, still emits that way.
    const stretched = direction.mul(inputs.scale);
    const heading = stretched.dot(stretched).greater(1e-20).select(stretched.unit(), direction);
    newborn.position = alongAxes(axes, position.mul(inputs.scale)).add(inputs.position);
    newborn.direction = alongAxes(axes, heading);
  },
});
