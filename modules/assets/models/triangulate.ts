import earcut from 'earcut';

type Point = readonly number[];

/** The share of a face's area that rounding may turn over, where corners lie along a straight edge. */
const rounding = 1e-4;

function cross(a: Point, b: Point, c: Point): Point {
  const [x, y, z, u, v, w] = [b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  return [y * w - z * v, z * u - x * w, x * v - y * u];
}

const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * Three of the face's corners for each triangle, wound as the face is. It may lie in any plane. It is a fan from the
 * first corner wherever that stays inside it, as in every convex face.
 */
export function triangulate(corners: readonly Point[]): number[] {
  const fan: number[] = [];
  for (let i = 2; i < corners.length; i++) fan.push(0, i - 1, i);
  if (corners.length < 4) return fan;
  const areas = corners.slice(2).map((corner, i) => cross(corners[0], corners[i + 1], corner));
  const normal = [0, 1, 2].map((axis) => areas.reduce((sum, area) => sum + area[axis], 0));
  const turnedOver = areas.reduce((sum, area) => sum + Math.max(0, -dot(area, normal)), 0);
  if (turnedOver <= rounding * dot(normal, normal)) return fan;

  const sizes = normal.map(Math.abs);
  const facing = sizes.indexOf(Math.max(...sizes));
  const ears = earcut(corners.flatMap((corner) => [corner[(facing + 1) % 3], corner[(facing + 2) % 3]]));
  for (let i = 0; i < ears.length; i += 3) {
    const [a, b, c] = ears.slice(i, i + 3);
    if (cross(corners[a], corners[b], corners[c])[facing] * normal[facing] < 0) [ears[i + 1], ears[i + 2]] = [c, b];
  }
  return ears.length > 0 ? ears : fan;
}
