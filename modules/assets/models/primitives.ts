/** The built-in solids, at the sizes of Unity's. The order of their vertices and triangles decides where particles are born. */
import type { Surface } from '../assets';

type Vertex = readonly [position: readonly number[], normal: readonly number[], uv: readonly number[]];

const times = <T>(count: number, each: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => each(i));

function surfaceOf(vertices: readonly Vertex[], indices: readonly number[]): Surface {
  const [positions, normals, uvs] = [0, 1, 2].map((part) => Float32Array.from(vertices.flatMap((each) => each[part])));
  const colors = new Float32Array(4 * vertices.length).fill(1);
  return { positions, normals, uvs, colors, indices: Uint32Array.from(indices) };
}

/** Each is its normal, and the ways in which U and V run. `corners` are their UVs. */
function faces(all: readonly (readonly number[])[][], corners: readonly number[][], out: number): Surface {
  const vertices = all.flatMap(([normal, across, up]) =>
    corners.map(([u, v]): Vertex => {
      const position = normal.map((part, axis) => out * part + (u - 0.5) * across[axis] + (v - 0.5) * up[axis]);
      return [position, normal, [u, v]];
    }),
  );
  return surfaceOf(
    vertices,
    all.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner)),
  );
}

const [x, y, z] = times(3, (axis) => times(3, (part) => Number(part === axis)));
const [left, down, back] = [x, y, z].map((axis) => axis.map((part) => 0 - part));

// prettier-ignore
export const box = (): Surface =>
  faces([[z, x, down], [back, x, y], [x, y, back], [left, y, z], [y, z, left], [down, z, x]], [[1, 1], [0, 1], [0, 0], [1, 0]], 0.5);

// prettier-ignore
export const quad = (): Surface => faces([[back, x, y]], [[0, 0], [1, 0], [1, 1], [0, 1]], 0);

/** Rings of vertices about Y, each of which ends where it began. */
const rings = (count: number, sides: number, vertex: (ring: number, share: number) => Vertex): Vertex[] =>
  times(count, (ring) => times(sides + 1, (side) => vertex(ring, side / sides))).flat();

/** A unit vector, so far down from +Y and so many turns on from +X. */
function toward(fromTop: number, turns: number): number[] {
  const angle = 2 * Math.PI * turns;
  return [Math.sin(fromTop) * Math.cos(angle), Math.cos(fromTop), -Math.sin(fromTop) * Math.sin(angle)];
}

/** `slice` is the share of a whole one, from the top. */
export function sphere(bands: number, slice: number): Surface {
  const [sides, below] = [2 * bands, 2 * bands + 1];
  const vertices = rings(bands + 1, sides, (ring, share) => {
    const normal = toward((Math.PI * slice * ring) / bands, share);
    return [normal.map((part) => part / 2), normal, [1 - share, 1 - ring / bands]];
  });
  const cell = [0, 1, below, below, 1, below + 1];
  return surfaceOf(
    vertices,
    times(bands, (ring) => times(sides, (side) => cell.map((at) => at + ring * below + side))).flat(2),
  );
}

const sides = 24;
const next = sides + 1;

export function cylinder(): Surface {
  const wall = rings(2, sides, (ring, share) => {
    const [across, , along] = toward(Math.PI / 2, share);
    return [
      [across / 2, 2 * ring - 1, along / 2],
      [across, 0, along],
      [share, ring],
    ];
  });
  const cap = (height: number): Vertex[] =>
    [[0, 0, 0], ...wall.slice(0, next).map(([position]) => position)].map(([across, , along]) => [
      [across, height, along],
      [0, height, 0],
      [0.5 + across, 0.5 + along],
    ]);
  const [bottom, top] = [2 * next, 3 * next + 1];
  const indices = [
    times(sides, (side) => [0, next, 1, next + 1, 1, next].map((at) => at + side)),
    times(sides, (side) => [bottom, bottom + side + 1, bottom + side + 2]),
    times(sides, (side) => [top, top + side + 2, top + side + 1]),
  ];
  return surfaceOf([...wall, ...cap(-1), ...cap(1)], indices.flat(2));
}

export function capsule(): Surface {
  const inCap = 6;
  const vertices = rings(2 * inCap + 2, sides, (ring, share) => {
    const isLower = ring > inCap;
    const normal = toward((Math.PI / 2) * ((ring - Number(isLower)) / inCap), share - 0.25);
    const height = normal[1] / 2 + (isLower ? -0.5 : 0.5);
    return [[normal[0] / 2, height, normal[2] / 2], normal, [share, (height + 1) / 2]];
  });
  const cell = [0, next, 1, next, next + 1, 1];
  const indices = times(sides, (side) => times(2 * inCap + 1, (ring) => cell.map((at) => at + ring * next + side)));
  return surfaceOf(vertices, indices.flat(2).reverse());
}
