/** Measures how far the pointer's ray has gone along a line, across a plane or round a centre. */
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { around, radiansPerDegree } from '../../../modules/stack/gizmos/lines';
import type { Ray } from './projection';

/** Below this sine, a line points at the eye or a plane is edge-on, and a pixel would move a value too far. */
const leastSlant = 0.2;

export function canSlide(axis: Vector3, sight: Vector3): boolean {
  return axis.cross(sight).length() > leastSlant * axis.length() * sight.length();
}

export function canGlide(u: Vector3, v: Vector3, sight: Vector3): boolean {
  const normal = u.cross(v);
  return Math.abs(normal.dot(sight)) > leastSlant * normal.length() * sight.length();
}

/** The nearest point of the line to the ray, in lengths of `axis`. `undefined` past its vanishing point. */
export function alongLine(origin: Vector3, axis: Vector3, ray: Ray): number | undefined {
  const normal = axis.cross(ray.direction);
  const offset = ray.origin.subtract(origin);
  if (!(offset.cross(axis).dot(normal) > 0)) return undefined;
  return offset.cross(ray.direction).dot(normal) / normal.lengthSquared();
}

/** Where the ray meets the plane, in lengths of `u` and `v`. `undefined` past its horizon. */
export function onPlane(origin: Vector3, u: Vector3, v: Vector3, ray: Ray): [number, number] | undefined {
  const normal = u.cross(v);
  const distance = origin.subtract(ray.origin).dot(normal) / ray.direction.dot(normal);
  if (!(distance > 0 && distance < Infinity)) return undefined;
  const hit = ray.origin.add(ray.direction.scale(distance)).subtract(origin);
  return [hit.cross(v).dot(normal) / normal.lengthSquared(), u.cross(hit).dot(normal) / normal.lengthSquared()];
}

export type Tracker = (ray: Ray) => number | undefined;

/** Lengths of `axis` since `first`. */
export function sliding(origin: Vector3, axis: Vector3, first: Ray): Tracker {
  const start = alongLine(origin, axis, first);
  return (ray) => {
    const now = alongLine(origin, axis, ray);
    return start === undefined || now === undefined ? undefined : now - start;
  };
}

/** Degrees from `u` toward `v` since `first`, whole turns included. Edge-on, it slides along the tangent at `held`. */
export function turning(centre: Vector3, u: Vector3, v: Vector3, held: number, first: Ray): Tracker {
  if (!canGlide(u, v, first.direction))
    return sliding(centre.add(around(u, v, held)), around(u, v, held + 90).scale(radiansPerDegree), first);
  const angleOf: Tracker = (ray) => {
    const hit = onPlane(centre, u, v, ray);
    return hit && Math.atan2(hit[1], hit[0]) / radiansPerDegree;
  };
  const start = angleOf(first) ?? held;
  let turned = 0;
  return (ray) => {
    const now = angleOf(ray);
    return now === undefined ? undefined : (turned = nearestTurn(now - start, turned));
  };
}

/** The same angle, within half a turn of `near`. */
export function nearestTurn(degrees: number, near: number): number {
  return degrees - 360 * Math.round((degrees - near) / 360);
}
