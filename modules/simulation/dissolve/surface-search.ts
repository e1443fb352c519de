/** Finds the place on a surface that is nearest to a point, or that a ray meets first. */
import type { Vector3 } from '../../fields/values';
import { type SurfacePoint, type Triangles, vectorOf } from './points';

const saturate = (value: number): number => (value > 0 ? Math.min(value, 1) : 0);

export interface Found extends SurfacePoint {
  readonly distance: number;
}

const minus = (a: Vector3, b: Vector3): Vector3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a: Vector3, b: Vector3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Vector3, b: Vector3): Vector3 =>
  vectorOf((k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);

function cornersFrom(origin: Vector3, { positions, indices }: Triangles, triangle: number): Vector3[] {
  return [0, 1, 2].map((corner) => vectorOf((k) => positions[3 * indices[3 * triangle + corner] + k] - origin[k]));
}

/** Where the line through the origin along `direction` passes the triangle, if it does. */
function pierce([a, b, c]: Vector3[], direction: Vector3): Vector3 | undefined {
  const volumes = [cross(b, c), cross(c, a), cross(a, b)].map((normal) => dot(normal, direction));
  const weights = vectorOf((corner) => volumes[corner] / (volumes[0] + volumes[1] + volumes[2]));
  return weights.every((weight) => weight >= 0 && weight <= 1) ? weights : undefined;
}

function blend([a, b, c]: Vector3[], weights: Vector3): Vector3 {
  return vectorOf((k) => a[k] * weights[0] + b[k] * weights[1] + c[k] * weights[2]);
}

function nearestOnEdge(corners: Vector3[], from: number): Vector3 {
  const to = (from + 1) % 3;
  const edge = minus(corners[to], corners[from]);
  const along = saturate(-dot(corners[from], edge) / dot(edge, edge));
  return vectorOf((corner) => (corner === from ? 1 - along : corner === to ? along : 0));
}

/** The square of the distance to the box around a triangle. */
function boxGap({ positions, indices }: Triangles, at: number, point: Vector3): number {
  let sum = 0;
  for (let k = 0; k < 3; k++) {
    const a = positions[3 * indices[at] + k] - point[k];
    const b = positions[3 * indices[at + 1] + k] - point[k];
    const c = positions[3 * indices[at + 2] + k] - point[k];
    sum += Math.max(Math.min(a, b, c), -Math.max(a, b, c), 0) ** 2;
  }
  return sum;
}

/** For each vertex, a bit for each side of a cube around the point that it lies beyond. */
let sides = new Uint8Array(0);

/** The square of the distance to the nearest corner of a triangle. It marks the `sides` of a cube that holds that ball. */
function markSides({ positions, indices }: Triangles, [x, y, z]: Vector3): number {
  let nearest = Infinity;
  for (let i = 0; i < indices.length; i++) {
    const u = positions[3 * indices[i]] - x;
    const v = positions[3 * indices[i] + 1] - y;
    const w = positions[3 * indices[i] + 2] - z;
    if (u * u + v * v + w * w < nearest) nearest = u * u + v * v + w * w;
  }
  if (3 * sides.length < positions.length) sides = new Uint8Array(positions.length / 3);
  const half = 1.001 * Math.sqrt(nearest);
  const beyond = (offset: number): number => Number(offset > half) | (Number(offset < -half) << 1);
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    sides[vertex] =
      beyond(positions[at] - x) | (beyond(positions[at + 1] - y) << 2) | (beyond(positions[at + 2] - z) << 4);
  }
  return nearest;
}

export function nearestPoint(surface: Triangles, point: Vector3): Found {
  const { indices } = surface;
  // The nearest vertex rules out nearly every triangle before the costly test.
  const reach = markSides(surface, point);
  let best: Found = { triangle: 0, weights: [1, 0, 0], distance: Infinity };
  for (let triangle = 0, at = 0; at < indices.length; triangle++, at += 3) {
    if (sides[indices[at]] & sides[indices[at + 1]] & sides[indices[at + 2]]) continue;
    if (boxGap(surface, at, point) > Math.min(reach, best.distance ** 2)) continue;
    const corners = cornersFrom(point, surface, triangle);
    const inside = pierce(corners, cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    for (const weights of inside ? [inside] : [0, 1, 2].map((edge) => nearestOnEdge(corners, edge))) {
      const distance = Math.hypot(...blend(corners, weights));
      if (distance < best.distance) best = { triangle, weights, distance };
    }
  }
  return best;
}

/** The distance is in lengths of `direction`. */
export function castRay(surface: Triangles, origin: Vector3, direction: Vector3): Found | undefined {
  let best: Found | undefined;
  for (let triangle = 0; 3 * triangle < surface.indices.length; triangle++) {
    const corners = cornersFrom(origin, surface, triangle);
    const weights = pierce(corners, direction);
    if (!weights) continue;
    const distance = dot(blend(corners, weights), direction) / dot(direction, direction);
    if (distance > 0 && distance < (best?.distance ?? Infinity)) best = { triangle, weights, distance };
  }
  return best;
}
