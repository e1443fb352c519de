/** Noise that is baked once into a small repeating volume, since a flipbook takes a hundred million samples. */
import { hash, lerp, smoothstep } from './maths';

export type Noise = (x: number, y: number, z: number) => number;

/** Every noise repeats after this many cells along each axis. */
export const period = 8;
const perCell = 12;
const side = period * perCell;

const wrap = (cell: number): number => cell & (period - 1);

function baked(exact: Noise): Noise {
  // One more sample along each axis, so that reading never has to wrap between neighbours.
  const [row, slice] = [side + 1, (side + 1) ** 2];
  const table = Float32Array.from({ length: row ** 3 }, (_, i) =>
    exact((i % row) / perCell, (Math.floor(i / row) % row) / perCell, Math.floor(i / slice) / perCell),
  );
  return (x, y, z) => {
    const px = (x + 64 * period) * perCell;
    const py = (y + 64 * period) * perCell;
    const pz = (z + 64 * period) * perCell;
    const u = px - (px | 0);
    const v = py - (py | 0);
    const near = ((px | 0) % side) + ((py | 0) % side) * row + ((pz | 0) % side) * slice;
    const far = near + slice;
    const a = table[near] + (table[near + 1] - table[near]) * u;
    const b = table[near + row] + (table[near + row + 1] - table[near + row]) * u;
    const c = table[far] + (table[far + 1] - table[far]) * u;
    const d = table[far + row] + (table[far + row + 1] - table[far + row]) * u;
    const front = a + (b - a) * v;
    return front + (c + (d - c) * v - front) * (pz - (pz | 0));
  };
}

const randoms = Float32Array.from({ length: period ** 3 * 3 }, (_, i) => hash(i));
const cellAt = (x: number, y: number, z: number): number => 3 * (wrap(x) + period * (wrap(y) + period * wrap(z)));

/** Gradient noise, from about −1 to 1. */
export const smooth = baked((x, y, z) => {
  const [cx, cy, cz] = [Math.floor(x), Math.floor(y), Math.floor(z)];
  const slope = (i: number, j: number, k: number): number => {
    const at = cellAt(cx + i, cy + j, cz + k);
    return (
      (randoms[at] - 0.5) * (x - cx - i) +
      (randoms[at + 1] - 0.5) * (y - cy - j) +
      (randoms[at + 2] - 0.5) * (z - cz - k)
    );
  };
  const [u, v, w] = [smoothstep(0, 1, x - cx), smoothstep(0, 1, y - cy), smoothstep(0, 1, z - cz)];
  const face = (k: number): number =>
    lerp(lerp(slope(0, 0, k), slope(1, 0, k), u), lerp(slope(0, 1, k), slope(1, 1, k), u), v);
  return 4 * lerp(face(0), face(1), w);
});

/** Round bulges with sharp creases between them, like a cauliflower: from about −1 in a crease to 0.5 on top. */
export const bulges = baked((x, y, z) => {
  let nearest = 1;
  for (let i = Math.floor(x) - 1; i < x + 1; i++)
    for (let j = Math.floor(y) - 1; j < y + 1; j++)
      for (let k = Math.floor(z) - 1; k < z + 1; k++) {
        const at = cellAt(i, j, k);
        const dx = i + randoms[at] - x;
        const dy = j + randoms[at + 1] - y;
        const dz = k + randoms[at + 2] - z;
        nearest = Math.min(nearest, dx * dx + dy * dy + dz * dz);
      }
  return 0.5 - 1.6 * nearest;
});

/** Octaves of `smooth`. It repeats as that does. */
export function fractal(x: number, y: number, z: number, octaves = 4): number {
  let sum = 0;
  for (let i = 0, scale = 1; i < octaves; i++, scale *= 2)
    sum += smooth(x * scale + i * 1.7, y * scale + i * 2.9, z * scale + i * 0.6) / scale;
  return sum * 0.7;
}
