/** The outlines of colliders, triggers and force fields. */
import type { Collider, ForceField } from '../world';
import { type Outline, knobsOn } from './outline';
import { arc, around, arrow, axes, box, capsule, cylinder, type Line } from './lines';
import { ones, origin, Point } from './point';

const [x, y, z] = axes;

export function colliderOutline({ shape, size, radius, height }: Collider): Outline {
  switch (shape) {
    case 'plane': {
      const grid = [-0.5, 0, 0.5].flatMap((at) => [
        [new Point(at, 0, -1), new Point(at, 0, 1)],
        [new Point(-1, 0, at), new Point(1, 0, at)],
      ]);
      return { lines: [...box(new Point(2, 0, 2)), ...arrow(origin, y.scale(0.5))], faint: grid };
    }
    case 'sphere':
      return { lines: capsule(radius, 0), knobs: knobsOn('radius', radius, 1, 0, 1, 2) };
    case 'box':
      return {
        lines: box(new Point(...size)),
        knobs: size.flatMap((part, axis) => knobsOn('size', part, 0.5, axis).map((knob) => ({ ...knob, axis }))),
      };
    case 'capsule':
      return {
        lines: capsule(radius, Math.max(height / 2 - radius, 0)),
        knobs: [...knobsOn('radius', radius, 1, 0, 2), ...knobsOn('height', height, 0.5, 1)],
      };
  }
}

/** Arrows that show which way the field pushes. */
function flow({ type, direction, strength }: ForceField): Line[] {
  const sign = strength < 0 ? -1 : 1;
  switch (type) {
    case 'directional':
    case 'wind':
      return arrow(origin, new Point(...direction).normalize().scale(sign));
    case 'attractor':
      return axes
        .flatMap((axis) => [axis, axis.scale(-1)])
        .flatMap((out) => arrow(out.scale(0.4 + 0.2 * sign), out.scale(0.4 - 0.2 * sign)));
    case 'vortex':
      return [0, 180].flatMap((from) => {
        const swirl = arc(origin, z, x.scale(sign), 0.5, from, from + 140);
        return [swirl, ...arrow(swirl.at(-2)!, swirl.at(-1)!)];
      });
    case 'drag':
      return [0, 60, 120].map((angle) => [-0.2, 0.2].map((reach) => around(x, y, angle).scale(reach)));
  }
}

export function forceFieldOutline(field: ForceField): Outline {
  const { shape, startRange, endRange, length } = field;
  if (shape === 'everywhere') return { lines: flow(field) };
  const volume = {
    sphere: (range: number) => capsule(range, 0),
    cylinder: (range: number) => cylinder(range, length / 2),
    box: (range: number) => box(ones.scale(2 * range)),
  }[shape];
  const heights = shape === 'cylinder' ? knobsOn('length', length, 0.5, 1) : knobsOn('endRange', endRange, 1, 1);
  return {
    lines: [...volume(endRange), ...flow(field)],
    faint: volume(startRange),
    knobs: [...knobsOn('startRange', startRange, 1, 0), ...knobsOn('endRange', endRange, 1, 0, 2), ...heights],
  };
}
