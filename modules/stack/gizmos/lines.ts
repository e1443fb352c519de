/** The lines that outlines are made of. Angles are in degrees. */
import { origin, Point } from './point';

export type Line = readonly Point[];

export const axes = [new Point(1, 0, 0), new Point(0, 1, 0), new Point(0, 0, 1)] as const;
export const axisNames = ['X', 'Y', 'Z'] as const;
export const radiansPerDegree = Math.PI / 180;

const degreesPerSegment = 6;

/** A `Point`, or an engine's own vector. */
interface Linear<T> {
  add(other: T): T;
  scale(factor: number): T;
}

/** From `u` toward `v`. */
export function around<T extends Linear<T>>(u: T, v: T, degrees: number): T {
  return u.scale(Math.cos(degrees * radiansPerDegree)).add(v.scale(Math.sin(degrees * radiansPerDegree)));
}

export function arc<T extends Linear<T>>(centre: T, u: T, v: T, radius: number, from = 0, to = 360): T[] {
  const segments = Math.max(1, Math.ceil((to - from) / degreesPerSegment));
  return Array.from({ length: segments + 1 }, (_, i) =>
    centre.add(around(u, v, from + ((to - from) * i) / segments).scale(radius)),
  );
}

export function box(size: Point, centre = origin): Line[] {
  return axes.flatMap((along, i) =>
    [-1, 1].flatMap((a) =>
      [-1, 1].map((b) => {
        const edge = axes[(i + 1) % 3].scale(a).add(axes[(i + 2) % 3].scale(b));
        return [edge.subtract(along), edge.add(along)].map((corner) => centre.add(corner.multiply(size).scale(0.5)));
      }),
    ),
  );
}

/** Two rings about Y, `half` above and below the centre, and the sides between them. */
export function cylinder(radius: number, half: number): Line[] {
  const [x, y, z] = axes;
  const ends = [y.scale(-half), y.scale(half)];
  const sides = [0, 90, 180, 270].map((angle) => ends.map((end) => end.add(around(x, z, angle).scale(radius))));
  return [...ends.map((end) => arc(end, x, z, radius)), ...sides];
}

/** A sphere, if `half` is 0. */
export function capsule(radius: number, half: number): Line[] {
  const [x, y, z] = axes;
  const caps = [y, y.scale(-1)].flatMap((up) => [x, z].map((side) => arc(up.scale(half), side, up, radius, 0, 180)));
  return [...cylinder(radius, half), ...caps];
}

export function arrow(from: Point, to: Point, head = 0.12): Line[] {
  const back = from.subtract(to).normalize();
  const side = back.cross(axes[Math.abs(back.y) < 0.9 ? 1 : 0]).normalize();
  const barbs = [side, back.cross(side)].map((out) =>
    [-1, 0, 1].map((sign) => to.add(back.scale(head * Math.abs(sign))).add(out.scale(0.35 * head * sign))),
  );
  return [[from, to], ...barbs];
}
