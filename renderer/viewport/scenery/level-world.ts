/** What `world` collision meets in a level: a height field, as a game would bake, of what lies below the ceiling. */
import type { Vector3 } from '../../../modules/fields/values';
import { heightFieldOver, type Triangles } from '../../../modules/runtime/height-fields';
import type { WorldInput } from '../../../modules/stack/world';

type Triangle = readonly [Vector3, Vector3, Vector3];

/** In metres. Anything lower over the origin is ground that the effect has sunk into. */
const lowestCeiling = 1.5;
const resolution = 1025;

function* trianglesIn(meshes: readonly Triangles[]): Generator<Triangle> {
  for (const { positions, indices } of meshes) {
    const corner = (at: number): Vector3 => {
      const first = 3 * indices[at];
      return [positions[first], positions[first + 1], positions[first + 2]];
    };
    for (let i = 0; i + 2 < indices.length; i += 3) yield [corner(i), corner(i + 1), corner(i + 2)];
  }
}

/** `NaN` if it does not lie over the origin. */
function heightAtOrigin([a, b, c]: Triangle): number {
  const across = (p: Vector3, q: Vector3): number => p[0] * q[2] - p[2] * q[0];
  const weights = [across(b, c), across(c, a), across(a, b)];
  const area = weights[0] + weights[1] + weights[2];
  return weights.every((weight) => weight / area >= 0)
    ? (weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1]) / area
    : NaN;
}

/** A level strip along a wall's top. A wall has no area from above, and so would leave no mark of its own. */
function capOf(triangle: Triangle, top: number, width: number): Triangle[] {
  const [a, b, c] = triangle;
  const lengthOf = ([p, q]: Vector3[]): number => Math.hypot(q[0] - p[0], q[2] - p[2]);
  const [from, to] = [
    [a, b],
    [b, c],
    [c, a],
  ].reduce((most, edge) => (lengthOf(edge) > lengthOf(most) ? edge : most));
  const length = lengthOf([from, to]);
  const area = Math.abs((b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]));
  if (length === 0 || area / length > width / 4) return [];
  const [dx, dz] = [to[2] - from[2], from[0] - to[0]].map((part) => (part * width) / (2 * length));
  const beside = ([x, , z]: Vector3, side: number): Vector3 => [x + side * dx, top, z + side * dz];
  return [
    [beside(from, -1), beside(from, 1), beside(to, 1)],
    [beside(from, -1), beside(to, 1), beside(to, -1)],
  ];
}

/** A height field keeps only the highest surface, so with a roof over it the effect would start underground. */
export function levelWorld(meshes: readonly Triangles[]): { world: WorldInput; isIndoors: boolean } {
  let [ceiling, reach] = [Infinity, 0];
  for (const triangle of trianglesIn(meshes)) {
    const height = heightAtOrigin(triangle);
    if (height > lowestCeiling) ceiling = Math.min(ceiling, height);
    for (const [x, , z] of triangle) reach = Math.max(reach, Math.abs(x), Math.abs(z));
  }
  const cell = (2 * reach) / (resolution - 1);
  const positions: number[] = [];
  for (const triangle of trianglesIn(meshes)) {
    const heights = triangle.map(([, y]) => y);
    const [bottom, top] = [Math.min(...heights), Math.min(Math.max(...heights), ceiling)];
    // Lintels and the eaves of a pitched roof go with the ceiling.
    if (ceiling < Infinity && bottom > lowestCeiling) continue;
    const cap = top - bottom > 4 * cell ? capOf(triangle, top, 1.5 * cell) : [];
    for (const each of [triangle, ...cap]) positions.push(...each[0], ...each[1], ...each[2]);
  }
  const isIndoors = ceiling < Infinity;
  if (positions.length === 0 || reach < 0.01) return { world: {}, isIndoors };
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  return { world: { heightField: heightFieldOver([{ positions, indices }], { resolution }) }, isIndoors };
}
