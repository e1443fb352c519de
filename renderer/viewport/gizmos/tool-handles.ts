/** The arrows, rings and levers that move, rotate and scale a part. They keep their size on screen. */
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Transform } from '../../../modules/format/effect';
import type { Lens } from '../preview/lens';
import { type Handle, snapSteps, tidy } from './handle';
import { arc, axisNames, radiansPerDegree } from '../../../modules/stack/gizmos/lines';
import { type Part, turnOf, within } from './parts';
import { pixelStep } from './projection';
import { canGlide, canSlide, nearestTurn, onPlane, sliding, turning } from './tracking';
import { axes } from './vectors';

export type Tool = 'move' | 'rotate' | 'scale';

const reachPixels = 76;

interface Pivot {
  readonly centre: Vector3;
  /** From the eye to the centre. */
  readonly sight: Vector3;
  /** One pixel to the right. */
  readonly pixel: Vector3;
  /** Metres. */
  readonly reach: number;
}

const otherAxes = (axis: number): [number, number] => [(axis + 1) % 3, (axis + 2) % 3];

/** It starts clear of the centre, which is where an orbit tends to begin. */
function stem({ centre, reach }: Pivot, direction: Vector3): Vector3[] {
  return [0.22, 1].map((share) => centre.add(direction.normalizeToNew().scale(share * reach)));
}

function moveHandles({ label, parent, values: { position } }: Part, pivot: Pivot): Handle[] {
  const { centre, sight, pixel, reach } = pivot;
  const directions = axes.map((axis) => Vector3.TransformNormal(axis, parent.toWorld));
  const movedBy = (moves: Record<number, number>, snaps: boolean): number[] =>
    position.map((part, i) =>
      i in moves ? tidy(part + moves[i], pixel.length() / directions[i].length(), snaps && snapSteps.metres) : part,
    );

  const squares = axes.flatMap((_, axis): Handle[] => {
    const [i, j] = otherAxes(axis).sort();
    const [u, v] = [directions[i], directions[j]];
    if (!canGlide(u, v, sight)) return [];
    // In the quarter that faces the eye, so that the three do not overlap.
    const [a, b] = [u, v].map((side) => side.normalizeToNew().scale(side.dot(sight) > 0 ? -reach : reach));
    const corner = (alongA: number, alongB: number): Vector3 => centre.add(a.scale(alongA)).add(b.scale(alongB));
    const points = [corner(0.3, 0.3), corner(0.52, 0.3), corner(0.52, 0.52), corner(0.3, 0.52), corner(0.3, 0.3)];
    const grab: Handle['grab'] = (first) => (ray, snaps) => {
      const [from, to] = [onPlane(centre, u, v, first), onPlane(centre, u, v, ray)];
      return from && to && movedBy({ [i]: to[0] - from[0], [j]: to[1] - from[1] }, snaps);
    };
    return [
      { label: `${label} move ${axisNames[i]}${axisNames[j]}`, name: 'position', look: 'square', axis, points, grab },
    ];
  });
  const arrows = directions.flatMap((direction, axis): Handle[] => {
    if (!canSlide(direction, sight)) return [];
    const grab: Handle['grab'] = (first) => (ray, snaps) => {
      const moved = sliding(centre, direction, first)(ray);
      return moved === undefined ? undefined : movedBy({ [axis]: moved }, snaps);
    };
    const points = stem(pivot, direction);
    return [{ label: `${label} move ${axisNames[axis]}`, name: 'position', look: 'arrow', axis, points, grab }];
  });
  return [...squares, ...arrows];
}

/** Turns about an axis of the parent. Two sets of angles give each rotation, and this is the nearer to the old. */
export function rotated(rotation: Transform['rotation'], axis: number, degrees: number): number[] {
  // Y is applied last, so adding to it is exact, even where X at 90° makes the others ambiguous.
  if (axis === 1) return [rotation[0], tidy(rotation[1] + degrees, 0.01, false), rotation[2]];
  const turn = Quaternion.RotationAxis(axes[axis].clone(), degrees * radiansPerDegree).multiply(turnOf(rotation));
  const { x, y, z } = turn.toEulerAngles().scale(1 / radiansPerDegree);
  const [first, second] = [
    [x, y, z],
    [180 - x, y + 180, z + 180],
  ].map((angles) => angles.map((angle, i) => tidy(nearestTurn(angle, rotation[i]), 0.01, false)));
  const change = (angles: number[]): number => angles.reduce((sum, angle, i) => sum + Math.abs(angle - rotation[i]), 0);
  return change(first) <= change(second) ? first : second;
}

function rotateHandles({ label, parent, values }: Part, { centre, sight, reach }: Pivot): Handle[] {
  return axes.map((_, axis) => {
    const [u, v] = otherAxes(axis).map((other) => axes[other].applyRotationQuaternion(parent.turn).scale(reach));
    const front = Math.atan2(-sight.dot(v), -sight.dot(u)) / radiansPerDegree;
    // The far side of a slanted ring would cross the others.
    const facing = Math.abs(u.cross(v).normalize().dot(sight.normalizeToNew()));
    const half = facing > 0.85 ? 180 : 100;
    return {
      label: `${label} rotate ${axisNames[axis]}`,
      name: 'rotation',
      look: 'ring',
      axis,
      points: arc(centre, u, v, 1, front - half, front + half),
      grab(first) {
        const tracker = turning(centre, u, v, front, first);
        return (ray, snaps) => {
          const turned = tracker(ray);
          if (turned === undefined) return undefined;
          return rotated(values.rotation, axis, tidy(turned, 0.1, snaps && snapSteps.degrees));
        };
      },
    };
  });
}

/** Along the part's own axes, as its scale is. Dragging by the length of a lever doubles it. */
function scaleHandles({ label, parent, values }: Part, pivot: Pivot): Handle[] {
  const { scale } = values;
  if (!scale) return [];
  const { centre, sight, pixel, reach } = pivot;
  const { turn } = within(parent, values);
  const grabAlong =
    (lever: Vector3, axis?: number): Handle['grab'] =>
    (first) =>
    (ray, snaps) => {
      const moved = sliding(centre, lever, first)(ray);
      if (moved === undefined) return undefined;
      return scale.map((part, i) => {
        const unit = part || Number(i === axis);
        if ((axis ?? i) !== i || unit === 0) return part;
        return tidy(part + unit * Math.max(moved, -0.99), Math.abs(unit) / 100, snaps && snapSteps.scale);
      });
    };
  const levers = axes.flatMap((own, axis): Handle[] => {
    const lever = own.applyRotationQuaternion(turn).scale(reach);
    if (!canSlide(lever, sight)) return [];
    const [points, grab] = [stem(pivot, lever), grabAlong(lever, axis)];
    return [{ label: `${label} scale ${axisNames[axis]}`, name: 'scale', look: 'lever', axis, points, grab }];
  });
  const grab = grabAlong(pixel.scale(reachPixels));
  return [...levers, { label: `${label} scale evenly`, name: 'scale', look: 'block', points: [centre], grab }];
}

export function centreOf({ parent, values }: Part): Vector3 {
  return Vector3.TransformCoordinates(new Vector3(...values.position), parent.toWorld);
}

export function toolHandles(tool: Tool, part: Part, lens: Lens): Handle[] {
  const centre = centreOf(part);
  const pixel = pixelStep(lens, centre);
  const pivot = { centre, pixel, sight: centre.subtract(lens.eye), reach: reachPixels * pixel.length() };
  return { move: moveHandles, rotate: rotateHandles, scale: scaleHandles }[tool](part, pivot);
}
