import type { Rgba } from '../../fields/values';

/** Gives the linear colour at a point; both coordinates run from −1 to 1. */
type Painter = (x: number, y: number) => Rgba;

const softFalloff = (radiusSquared: number): number =>
  Math.max(0, 1 - radiusSquared) ** 2 * Math.exp(-3 * radiusSquared);

export const painters = {
  dot: (x, y) => [1, 1, 1, softFalloff(x * x + y * y)],
  /** The dot's profile, drawn out along X for trails. */
  beam: (_, y) => [1, 1, 1, softFalloff(y * y)],
  ring: (x, y) => [1, 1, 1, softFalloff(((Math.hypot(x, y) - 0.84) / 0.16) ** 2)],
  white: () => [1, 1, 1, 1],
  /** The placeholder for a texture that could not be loaded. */
  missing: (x, y) => ((Math.floor(x * 2) + Math.floor(y * 2)) % 2 === 0 ? [1, 0, 1, 1] : [0.02, 0, 0.02, 1]),
} satisfies Record<string, Painter>;

export type BuiltinName = keyof typeof painters;
export const builtinNames = Object.keys(painters) as BuiltinName[];
