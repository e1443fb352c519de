/** The outline of each type of Shape, before the shape's own position, rotation and scale. */
import type { ShapeValues } from '../shape/fields';
import { type Outline, type Knob, knobsOn } from './outline';
import { arc, around, arrow, axes, box, type Line } from './lines';
import { ones, origin, Point } from './point';

const [x, y, z] = axes;
/** Metres. A plain cone has no length, and is drawn this long to show its angle. */
const coneSlant = 1;
/** Keeps the arc's knob clear of the radius's. */
const arcKnobReach = 1.2;

/** Outward, at each quarter of the arc and at its end. */
function spokes(degrees: number): Point[] {
  const angles = [0, 90, 180, 270].filter((angle) => angle < degrees);
  return (degrees < 360 ? [...angles, degrees] : angles).map((angle) => around(x, y, angle));
}

/** The wall that lies `share` of the way out, so 1 is the outside. */
function wall(shape: ShapeValues, share: number): Line[] {
  const { shapeType, angle, donutRadius } = shape;
  const radius = shape.radius * share;
  const ring = (size: number, height = 0): Line => arc(z.scale(height), x, y, size, 0, shape.arc);
  const outward = spokes(shape.arc);
  switch (shapeType) {
    case 'sphere':
    case 'hemisphere':
      return [ring(radius), ...outward.map((out) => arc(origin, out, z, radius, shapeType === 'sphere' ? -90 : 0, 90))];
    case 'cone':
    case 'coneVolume': {
      const tilt = around(z, x, angle)
        .multiply(new Point(share, 1, 1))
        .normalize();
      const slant = tilt.scale(shapeType === 'cone' ? coneSlant : shape.length);
      const sides = outward.map((out) => [out.scale(radius), out.scale(radius + slant.x).add(z.scale(slant.z))]);
      return [ring(radius), ring(radius + slant.x, slant.z), ...sides];
    }
    case 'donut': {
      const tube = donutRadius * share;
      const rings = [-tube, tube].flatMap((offset) => [ring(shape.radius + offset), ring(shape.radius, offset)]);
      return [...rings, ...outward.map((out) => arc(out.scale(shape.radius), out, z, tube))];
    }
    default:
      return [ring(radius), ...(shape.arc < 360 ? [[x.scale(radius), origin, outward.at(-1)!.scale(radius)]] : [])];
  }
}

function roundKnobs({ shapeType, radius, donutRadius, length }: ShapeValues): Knob[] {
  const reach = arcKnobReach * radius;
  const knobs: Knob[] = [
    // +X is where the knob of a whole arc sits.
    ...knobsOn('radius', radius, 1, 0, 1).filter(({ side }) => side !== '+X'),
    { name: 'arc', centre: origin, u: x.scale(reach), v: y.scale(reach) },
  ];
  if (shapeType === 'donut')
    return [...knobs, { name: 'donutRadius', at: new Point(radius, 0, donutRadius), perUnit: z }];
  if (shapeType !== 'cone' && shapeType !== 'coneVolume') return knobs;
  const slant = shapeType === 'cone' ? coneSlant : length;
  for (const [side, out] of [['+X', x] as const, ['+Y', y] as const])
    knobs.push({ name: 'angle', side, centre: out.scale(radius), u: z.scale(slant), v: out.scale(slant) });
  return shapeType === 'cone' ? knobs : [...knobs, { name: 'length', at: z.scale(length), perUnit: z }];
}

/** Of a box or a rectangle, whose size is its scale. Unlike an outline's own, these lie in the unscaled space. */
export function sizeKnobs({ shapeType, scale }: ShapeValues): Knob[] {
  const sized = shapeType === 'rectangle' ? [0, 1] : shapeType.startsWith('box') ? [0, 1, 2] : [];
  return sized.flatMap((axis) => knobsOn('scale', scale[axis], 0.5, axis).map((knob) => ({ ...knob, axis })));
}

/** `model` gives the outline of the model that a mesh shape emits from. */
export function shapeOutline(shape: ShapeValues, model: () => Line[]): Outline {
  const { radius, radiusThickness } = shape;
  switch (shape.shapeType) {
    case 'mesh':
    case 'skinnedMeshRenderer':
    case 'dissolveEdge':
      return { lines: [], faint: model() };
    case 'box':
      return { lines: box(ones) };
    case 'boxShell':
    case 'boxEdge':
      return { lines: box(ones), faint: box(ones.subtract(new Point(...shape.boxThickness))) };
    case 'rectangle':
      return { lines: box(new Point(1, 1, 0)) };
    case 'singleSidedEdge':
      return {
        lines: [[x.scale(-radius), x.scale(radius)]],
        faint: arrow(origin, y.scale(0.5)),
        knobs: knobsOn('radius', radius, 1, 0),
      };
    default: {
      const isHollow = radiusThickness > 0 && radiusThickness < 1;
      const stalk = [1, arcKnobReach].map((reach) => around(x, y, shape.arc).scale(reach * radius));
      const axis = shape.shapeType === 'coneVolume' ? [[origin, z.scale(shape.length)]] : [];
      const faint = [stalk, ...axis, ...(isHollow ? wall(shape, 1 - radiusThickness) : [])];
      return { lines: wall(shape, 1), faint, knobs: roundKnobs(shape) };
    }
  }
}
