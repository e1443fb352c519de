/** The dots on an outline that size it. */
import { type Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { type Bounds, titleCase } from '../../../modules/fields/fields';
import type { Lens } from '../preview/lens';
import { clamp } from '../../ui/numbers';
import type { Knob } from '../../../modules/stack/gizmos/outline';
import type { Point } from '../../../modules/stack/gizmos/point';
import { type Handle, snapSteps, tidy } from './handle';
import { around } from '../../../modules/stack/gizmos/lines';
import { type Part, within } from './parts';
import { type Pixel, pixelOf, pixelsApart, pixelStep, type Ray } from './projection';
import { canGlide, canSlide, sliding, type Tracker, turning } from './tracking';
import { toVector } from './vectors';

function handleOf(part: Part, knob: Knob, toWorld: Matrix, lens: Lens): Handle[] {
  const { name, side, axis } = knob;
  const value = part.values[name] as number | number[];
  const start = typeof value === 'number' ? value : value[axis!];
  const { min, max } = part.fields[name] as Bounds;
  const point = (local: Point): Vector3 => Vector3.TransformCoordinates(toVector(local), toWorld);
  const vector = (local: Point): Vector3 => Vector3.TransformNormal(toVector(local), toWorld);

  const dot = (at: Vector3, track: (first: Ray) => Tracker, precision: number, snap: number): Handle => ({
    label: [part.label, titleCase(name).toLowerCase(), side].join(' ').trim(),
    name,
    look: 'dot',
    points: [at],
    grab(first) {
      const tracker = track(first);
      return (ray, snaps) => {
        const moved = tracker(ray);
        if (moved === undefined) return undefined;
        // A size stops at 0, unless it was mirrored to begin with.
        const least = start < 0 ? min : Math.max(min, 0);
        const next = clamp(tidy(start + moved, precision, snaps && snap), least, max);
        return typeof value === 'number' ? next : value.with(axis!, next);
      };
    },
  });

  if ('at' in knob) {
    const [at, perUnit] = [point(knob.at), vector(knob.perUnit)];
    if (!canSlide(perUnit, at.subtract(lens.eye))) return [];
    const precision = pixelStep(lens, at).length() / perUnit.length();
    return [dot(at, (first) => sliding(at, perUnit, first), precision, snapSteps.metres)];
  }
  const [centre, u, v] = [point(knob.centre), vector(knob.u), vector(knob.v)];
  const at = centre.add(around(u, v, start));
  const sight = at.subtract(lens.eye);
  if (!canGlide(u, v, sight) && !canSlide(around(u, v, start + 90), sight)) return [];
  return [dot(at, (first) => turning(centre, u, v, start, first), 0.1, snapSteps.degrees)];
}

/** Pixels. */
const leastGap = 9;

/** Leaves out each knob that would cover an earlier one, as those of a small shape do, unless it is the `held` one. */
export function spacedOut(knobs: readonly Handle[], lens: Lens, held?: string): Handle[] {
  const taken: Pixel[] = [];
  return knobs.filter(({ label, points }) => {
    const at = pixelOf(lens, points[0]);
    if (!at || (label !== held && taken.some((other) => pixelsApart(at, other) < leastGap))) return false;
    taken.push(at);
    return true;
  });
}

/** Those that could not be dragged from where the eye is are left out. */
export function knobHandles(part: Part, lens: Lens): Handle[] {
  const { parent, values, outline, scaleKnobs = [] } = part;
  const scaled = within(parent, values).toWorld;
  const unscaled = within(parent, { ...values, scale: [1, 1, 1] }).toWorld;
  return [
    ...(outline.knobs ?? []).flatMap((knob) => handleOf(part, knob, scaled, lens)),
    ...scaleKnobs.flatMap((knob) => handleOf(part, knob, unscaled, lens)),
  ];
}
