import type { Rgba } from '../../fields/values';

/** Gives the linear colour at a point; both coordinates run from −1 to 1. */
type Painter = (x: number, y: number) => Rgba;

const softFalloff = (radiusSquared: number): number =>
  Math.max(0, 1 - radiusSquared) ** 2 * Math.exp(-3 * radiusSquared);

const painters = {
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

export const builtinSide = 128;

/** RGBA bytes, from the bottom row. */
export function paint(name: BuiltinName, encode: (color: Rgba) => number[]): Uint8Array {
  const coordinate = (texel: number): number => ((texel + 0.5) / builtinSide) * 2 - 1;
  const texels = new Uint8ClampedArray(builtinSide * builtinSide * 4);
  for (let i = 0; i < builtinSide * builtinSide; i++) {
    const color = painters[name](coordinate(i % builtinSide), coordinate(Math.floor(i / builtinSide)));
    texels.set(
      encode(color).map((channel) => channel * 255),
      i * 4,
    );
  }
  return new Uint8Array(texels.buffer);
}
