/** Patterns in the plane that repeat when u or v grows by 1. Each takes its number of cells along both. */
import { hash, lerp, turn } from './maths';

export const wrapped = (value: number, period = 1): number => value - period * Math.floor(value / period);
const ease = (x: number): number => x ** 3 * (x * (6 * x - 15) + 10);

/** Gradient noise, from about −1 to 1. */
export function waves(u: number, v: number, columns: number, rows: number, seed: number): number {
  const [x, y] = [u * columns, v * rows];
  const [left, bottom] = [Math.floor(x), Math.floor(y)];
  const slope = (i: number, j: number): number => {
    const angle = turn * hash(wrapped(i, columns), wrapped(j, rows), seed);
    return Math.cos(angle) * (x - i) + Math.sin(angle) * (y - j);
  };
  const row = (j: number): number => lerp(slope(left, j), slope(left + 1, j), ease(x - left));
  return 1.6 * lerp(row(bottom), row(bottom + 1), ease(y - bottom));
}

/** Octaves of `waves`. */
export function clouds(u: number, v: number, columns: number, rows: number, seed: number, octaves = 4): number {
  let sum = 0;
  for (let i = 0, scale = 1; i < octaves; i++, scale *= 2)
    sum += waves(u + i * 0.137, v + i * 0.291, columns * scale, rows * scale, seed + 31 * i) / scale;
  return 0.8 * sum;
}

/** The distances to the scattered points around, nearest first, in cells. */
export function cellDistances(u: number, v: number, columns: number, rows: number, seed: number): number[] {
  const [x, y] = [u * columns, v * rows];
  const distances = Array.from({ length: 25 }, (_, k) => {
    const [i, j] = [Math.floor(x) + (k % 5) - 2, Math.floor(y) + Math.floor(k / 5) - 2];
    const scatter = (axis: number): number => 0.1 + 0.8 * hash(wrapped(i, columns), wrapped(j, rows), seed, axis);
    return Math.hypot(i + scatter(0) - x, j + scatter(1) - y);
  });
  return distances.sort((a, b) => a - b);
}

/** From 0 at the middle of a hexagon that stands on a corner to 1 on its sides, which are 1 from the middle. */
export const hexagonal = (x: number, y: number): number => Math.max(Math.abs(x), Math.abs(x) / 2 + Math.abs(y) * 0.866);

/** A honeycomb of 7 by 8, which fits a square to within 1%. `out` is as `hexagonal`, and `random` is the cell's. */
export function honeycomb(u: number, v: number): { out: number; random: number } {
  const cells = [0, 1].map((step) => {
    const row = Math.floor(v * 8) + step;
    const x = u * 7 - wrapped(row, 2) / 2;
    return {
      out: 2 * hexagonal(x - Math.round(x), (v * 8 - row) * 0.866),
      random: hash(wrapped(Math.round(x), 7), wrapped(row, 8), 4),
    };
  });
  return cells[0].out < cells[1].out ? cells[0] : cells[1];
}
