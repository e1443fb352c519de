/** Skins a stack of level ellipses, which is the one way that every piece of the figure is made. */
import { jointIndex } from './skeleton.js';

const minus = (a, b) => a.map((part, i) => part - b[i]);
const cross = (a, b) => a.map((_, i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

/** Catmull–Rom. */
function spline(a, b, c, d, t) {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

function subdivided(rings, cuts) {
  const at = (i) => rings[Math.min(Math.max(i, 0), rings.length - 1)];
  return Array.from({ length: (rings.length - 1) * cuts + 1 }, (_, n) => {
    const i = Math.floor(n / cuts);
    return at(i).map((_, k) => spline(at(i - 1)[k], at(i)[k], at(i + 1)[k], at(i + 2)[k], n / cuts - i));
  });
}

/** `bones` alternates joints and the heights at which one hands over to the next, from the bottom up. */
function influencesAt(y, bones) {
  const softness = 0.06;
  let i = 0;
  while (i + 3 < bones.length && y > (bones[i + 1] + bones[i + 3]) / 2) i += 2;
  const upper = bones.length > 1 ? Math.min(Math.max((y - bones[i + 1]) / (2 * softness) + 0.5, 0), 1) : 0;
  const share = Math.round(255 * upper * upper * (3 - 2 * upper));
  const pair = [bones[i], bones[i + 2] ?? bones[i]].map(jointIndex);
  return { joints: [share < 255 ? pair[0] : 0, share > 0 ? pair[1] : 0, 0, 0], weights: [255 - share, share, 0, 0] };
}

/**
 * Each ring is `[y, halfWidth, halfDepth, x, z]`, from the bottom up. `arc` keeps that many radians around the front.
 * Returns vertices and triangles.
 */
export function loft(rings, bones, { around = 14, cuts = 3, arc } = {}) {
  const rows = subdivided(
    rings.map(([y, width, depth, x = 0, z = 0]) => [y, width, depth, x, z]),
    cuts,
  );
  const vertices = rows.flatMap(([y, width, depth, x, z]) =>
    Array.from({ length: around }, (_, i) => {
      const angle = arc ? arc * (i / (around - 1) - 0.5) : (2 * Math.PI * i) / around;
      const position = [x + width * Math.sin(angle), y, z + depth * Math.cos(angle)];
      return { position, normal: [0, 0, 0], ...influencesAt(y, bones) };
    }),
  );
  const triangles = rows.slice(1).flatMap((_, row) =>
    Array.from({ length: arc ? around - 1 : around }, (_, i) => {
      const [a, b] = [i, (i + 1) % around].map((column) => row * around + column);
      return [
        [a, b, b + around],
        [a, b + around, a + around],
      ];
    }).flat(),
  );
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((index) => vertices[index].position);
    const normal = cross(minus(b, a), minus(c, a));
    for (const index of triangle) vertices[index].normal = vertices[index].normal.map((part, i) => part + normal[i]);
  }
  for (const vertex of vertices) vertex.normal = vertex.normal.map((part) => part / Math.hypot(...vertex.normal));
  return { vertices, triangles };
}
