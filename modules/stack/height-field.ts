/** Ground that particles collide with: a grid of heights, level in the world, with a smooth slope between its points. */

/** Stands for a missing height. A cell with one at any corner is a hole. */
export const hole = -1e30;

/** Ground made of a grid of heights. It never changes, so any number of instances share one. */
export interface HeightField {
  readonly columns: number;
  readonly rows: number;
  /** The X and Z of the first point, and the step from one point to the next along each. */
  readonly corner: readonly [x: number, z: number];
  readonly spacing: readonly [x: number, z: number];
  /** The bits of its 32-bit heights, row by row. */
  readonly words: Int32Array;
  /** No slope rises more than this in a metre. */
  readonly steepest: number;
}
