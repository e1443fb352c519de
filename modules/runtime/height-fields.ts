/** Makes height fields, from a grid or from triangles. A game that makes none downloads none of this. */
import { limits } from '../base/limits';
import { numberIn, optional, record, type Schema, suchThat, vectorOf } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import type { Vector2, Vector3, VectorLike } from '../fields/values';
import { type HeightField, hole } from '../stack/height-field';

/** The argument of `createHeightField`. Each side has 2 to 4,097 points. */
export interface HeightGrid {
  /** Row by row: X rises along a row, and Z from one row to the next. `NaN` is a hole. */
  readonly heights: ArrayLike<number>;
  /** The number of heights in a row. */
  readonly columns: number;
  /** In metres along X and Z, from the first point to the last. */
  readonly size: Vector2;
  /** Of its middle, in the world. Its Y is added to every height. */
  readonly position?: VectorLike;
}

/** The last argument of `bakeHeightField`. */
export interface BakeOptions {
  /** The number of points along the longer side, 513 by default. */
  readonly resolution?: number;
}

/** In the world. */
export interface Triangles {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

/** 64 MiB of heights, which any GPU can bind. */
const longestSide = 4097;
const usualResolution = 513;

const sideSchema = (): Schema => numberIn({ min: 2, max: longestSide }, true);

export function createHeightField(grid: HeightGrid): HeightField {
  const at = ['createHeightField'];
  const schema = record({
    heights: suchThat((value) => Array.isArray(value) || ArrayBuffer.isView(value), 'an array of numbers'),
    columns: sideSchema(),
    size: vectorOf(numberIn({ min: 1e-3, max: limits.magnitude }), 2),
    position: optional(vectorOf(numberIn({ min: -1e9, max: 1e9 }), 3)),
  });
  const {
    heights,
    columns,
    size,
    position = [0, 0, 0],
  } = validate<HeightGrid & { position?: Vector3 }>(schema, grid, at);
  const rows = heights.length / columns;
  if (!Number.isInteger(rows) || rows < 2 || rows > longestSide)
    throw new FieldError(
      [...at, 'heights'],
      `expected 2 to ${longestSide} rows of ${columns}, found ${heights.length} heights.`,
    );

  const stored = new Float32Array(heights.length);
  for (let i = 0; i < stored.length; i++) {
    if (typeof heights[i] !== 'number' || Math.abs(heights[i]) > limits.magnitude)
      throw new FieldError([...at, 'heights', i], `expected a number within ±${limits.magnitude}, or NaN for a hole.`);
    stored[i] = Number.isNaN(heights[i]) ? hole : heights[i] + position[1];
  }
  const spacing = [size[0] / (columns - 1), size[1] / (rows - 1)] as const;
  const corner = [position[0] - size[0] / 2, position[2] - size[1] / 2] as const;
  return {
    columns,
    rows,
    corner,
    spacing,
    words: new Int32Array(stored.buffer),
    steepest: steepestOf(stored, columns, spacing),
  };
}

/** Across a hole, too, from the last height before it. */
function steepestOf(heights: Float32Array, columns: number, spacing: Vector2): number {
  const above = new Float32Array(columns).fill(NaN);
  let [left, alongX, alongZ] = [NaN, 0, 0];
  for (let i = 0; i < heights.length; i++) {
    const [height, column] = [heights[i], i % columns];
    if (column === 0) left = NaN;
    if (height < hole / 2) continue;
    alongX = Math.max(alongX, Math.abs(height - left) || 0);
    alongZ = Math.max(alongZ, Math.abs(height - above[column]) || 0);
    left = above[column] = height;
  }
  return Math.hypot(alongX / spacing[0], alongZ / spacing[1]);
}

/** The highest surface over each point of a grid that spans the triangles. */
export function heightFieldOver(meshes: readonly Triangles[], options: BakeOptions): HeightField {
  const at = ['bakeHeightField'];
  const { resolution = usualResolution } = validate<BakeOptions>(
    record({ resolution: optional(sideSchema()) }),
    options,
    at,
  );
  const [xs, zs] = [0, 2].map((axis) => {
    let [min, max] = [Infinity, -Infinity];
    for (const { positions } of meshes)
      for (let i = axis; i < positions.length; i += 3) {
        min = Math.min(min, positions[i]);
        max = Math.max(max, positions[i]);
      }
    return { min, size: max - min };
  });
  if (!(xs.size >= 1e-3 && zs.size >= 1e-3)) throw new FieldError(at, 'there is no mesh that covers any ground.');
  const [columns, rows] = [xs, zs].map(
    ({ size }) => Math.ceil(((resolution - 1) * size) / Math.max(xs.size, zs.size)) + 1,
  );

  const heights = new Float32Array(columns * rows).fill(NaN);
  for (const { positions, indices } of meshes) {
    const pointAt = (index: number): Vector3 => [
      ((positions[3 * index] - xs.min) / xs.size) * (columns - 1),
      positions[3 * index + 1],
      ((positions[3 * index + 2] - zs.min) / zs.size) * (rows - 1),
    ];
    for (let i = 0; i + 2 < indices.length; i += 3)
      raise(heights, columns, pointAt(indices[i]), pointAt(indices[i + 1]), pointAt(indices[i + 2]));
  }
  const position = [xs.min + xs.size / 2, 0, zs.min + zs.size / 2] as const;
  return createHeightField({ heights, columns, size: [xs.size, zs.size], position });
}

/** To a triangle whose X and Z are in cells. */
function raise(heights: Float32Array, columns: number, a: Vector3, b: Vector3, c: Vector3): void {
  const area = (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]);
  if (Math.abs(area) < 1e-12) return;
  // So that rounding leaves no hole along an edge.
  const margin = 1e-4;
  const first = (axis: number): number => Math.max(Math.ceil(Math.min(a[axis], b[axis], c[axis]) - margin), 0);
  const last = (axis: number): number => Math.floor(Math.max(a[axis], b[axis], c[axis]) + margin);
  for (let z = first(2), lastZ = last(2); z <= lastZ; z++)
    for (let x = first(0), lastX = last(0); x <= lastX; x++) {
      const u = ((x - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (z - a[2])) / area;
      const v = ((b[0] - a[0]) * (z - a[2]) - (x - a[0]) * (b[2] - a[2])) / area;
      const height = a[1] + u * (b[1] - a[1]) + v * (c[1] - a[1]);
      if (Math.min(u, v, 1 - u - v) >= -margin && !(heights[z * columns + x] > height))
        heights[z * columns + x] = height;
    }
}
