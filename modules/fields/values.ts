/** The values that fields hold, exactly as a `.vfx` file spells them. */
import { memoized } from '../base/memoized';

export type Vector2 = readonly [x: number, y: number];
export type Vector3 = readonly [x: number, y: number, z: number];
/** sRGB, each from 0 to 1. */
export type Rgb = readonly [r: number, g: number, b: number];
export type Rgba = readonly [r: number, g: number, b: number, a: number];

/** `[x, y, z]`, or anything with `x`, `y` and `z`, such as an engine's vector. */
export type VectorLike = Vector3 | Readonly<Record<'x' | 'y' | 'z', number>>;
/** `[r, g, b]` or `[r, g, b, a]` in sRGB, or an engine's colour, such as `Color3`, `Color4` or three's `Color`. */
export type ColorLike = Rgba | Rgb | (Readonly<Record<'r' | 'g' | 'b', number>> & { readonly a?: number });

/** What a game may give for a value: the same, with an engine's vectors and colours in place of any of its arrays. */
export type Given<T> = T extends Rgba
  ? ColorLike
  : T extends Vector3
    ? VectorLike
    : T extends Vector2
      ? Vector2 | Readonly<Record<'x' | 'y', number>>
      : T extends object
        ? { readonly [Name in keyof T]: Name extends 'color' ? Given<T[Name]> | ColorLike : Given<T[Name]> }
        : T;

export interface Range<T> {
  readonly min: T;
  readonly max: T;
}

/** An infinite slope holds a value until the next key. JSON has no number for it. */
export type Slope = number | 'Infinity' | '-Infinity';

/** A side with no slope points straight at the neighbouring key; one with no weight has a third. */
export interface CurveKey {
  readonly time: number;
  readonly value: number;
  readonly inSlope?: Slope;
  readonly outSlope?: Slope;
  readonly inWeight?: number;
  readonly outWeight?: number;
}

export const wrapModes = ['clamp', 'loop', 'pingPong'] as const;
export type WrapMode = (typeof wrapModes)[number];

export interface CurveOptions {
  readonly multiplier?: number;
  readonly preWrapMode?: WrapMode;
  readonly postWrapMode?: WrapMode;
}

export interface OneCurve extends CurveOptions {
  readonly curve: readonly CurveKey[];
}

export interface TwoCurves extends CurveOptions {
  readonly minCurve: readonly CurveKey[];
  readonly maxCurve: readonly CurveKey[];
}

/** A formula in GLSL's syntax, or just the name of a parameter. */
export interface ExpressionValue {
  readonly expression: string;
}

export type MinMaxCurve = number | Range<number> | OneCurve | TwoCurves | ExpressionValue;
export type CurveMode = 'constant' | 'twoConstants' | 'curve' | 'twoCurves' | 'expression';

export const gradientBlends = ['blend', 'fixed', 'perceptualBlend'] as const;

export interface Gradient {
  readonly mode?: (typeof gradientBlends)[number];
  readonly colors: readonly { readonly time: number; readonly color: Rgb }[];
  readonly alphas: readonly { readonly time: number; readonly alpha: number }[];
}

export type MinMaxGradient =
  | Rgba
  | Range<Rgba>
  | { readonly gradient: Gradient }
  | { readonly minGradient: Gradient; readonly maxGradient: Gradient }
  | { readonly randomColor: Gradient }
  | ExpressionValue;
export type GradientMode = 'color' | 'twoColors' | 'gradient' | 'twoGradients' | 'randomColor' | 'expression';

export type PlainCurve = Exclude<MinMaxCurve, ExpressionValue>;
export type PlainGradient = Exclude<MinMaxGradient, ExpressionValue>;

export function isExpression(value: unknown): value is ExpressionValue {
  return typeof (value as Partial<ExpressionValue> | undefined)?.expression === 'string';
}

/** At any depth. */
export const holdsExpression: (value: object) => boolean = memoized((value) => {
  for (const part of Object.values(value)) if (part instanceof Object && holdsExpression(part)) return true;
  return isExpression(value);
});

export function curveMode(value: MinMaxCurve): CurveMode {
  if (typeof value === 'number') return 'constant';
  if ('min' in value) return 'twoConstants';
  if ('expression' in value) return 'expression';
  return 'curve' in value ? 'curve' : 'twoCurves';
}

export function gradientMode(value: MinMaxGradient): GradientMode {
  if ('min' in value) return 'twoColors';
  if ('expression' in value) return 'expression';
  if ('gradient' in value) return 'gradient';
  if ('minGradient' in value) return 'twoGradients';
  return 'randomColor' in value ? 'randomColor' : 'color';
}

/** The keys of a straight line across the whole of a curve's time. */
export function ramp(from: number, to: number): readonly CurveKey[] {
  return [
    { time: 0, value: from },
    { time: 1, value: to },
  ];
}
