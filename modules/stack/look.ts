import type { Bool, Float } from '../../shaders/language/scalars';
import type { Vec3, Vec4 } from '../../shaders/language/vectors';

export interface Tile {
  /** Its number in the whole sheet, left to right from the top row. */
  readonly index: Float;
  /** Counted from the bottom left, as texture coordinates are. */
  readonly column: Float;
  readonly row: Float;
  /** How much of the frame has run, from 0 to 1. */
  readonly fraction: Float;
}

export interface Glow {
  /** Whether this particle carries a light at all. */
  readonly lit: Bool;
  /** sRGB. */
  readonly color: Vec3;
  readonly range: Float;
  readonly intensity: Float;
}

/** Works out a material's numbers for this particle, given the list that `looksOf` has for it. */
export type MaterialLooks = (paths: readonly string[]) => Float[];

/** How a particle is drawn. It starts from the values at birth every frame, so nothing accumulates. */
export interface Look {
  size: Vec3;
  color: Vec4;
  /** Each of these is there only while its module is on. */
  tile?: Tile;
  light?: Glow;
  material?: MaterialLooks;
  trailMaterial?: MaterialLooks;
  custom1?: Vec4;
  custom2?: Vec4;
}
