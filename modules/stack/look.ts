import type { Bool, Float } from '../../shaders/language/scalars';
import type { Vec2, Vec3, Vec4 } from '../../shaders/language/vectors';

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

/** What each material feature's `look` gave, by the feature's name. */
export type MaterialLooks = Readonly<Record<string, Float | Vec2 | Vec3 | Vec4 | undefined>>;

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
