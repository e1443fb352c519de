/** Functions written in the expression language, so that both targets use the same formulas. */
import { type Float, float, type FloatLike } from './scalars';
import { vec3, type Vec3 } from './vectors';

export const turnsPerDegree = 1 / 360;

export function lerp(from: FloatLike, to: FloatLike, share: FloatLike): Float {
  return float(to).sub(from).mul(share).add(from);
}

export function saturate(value: Float): Float {
  return value.max(0).min(1);
}

export function fract(value: Float): Float {
  return value.sub(value.floor());
}

/** Rises from 0 to 1 and falls back, once every 2. */
export function pingPong(value: Float): Float {
  return float(1).sub(fract(value.mul(0.5)).mul(2).sub(1).abs());
}

/** 1 / value, and 0 where that would overflow. */
export function reciprocal(value: Float): Float {
  return value.abs().greater(1e-18).select(float(1).div(value), float(0));
}

/** Coefficients from the lowest power up. */
export function polynomial(x: Float, coefficients: readonly FloatLike[]): Float {
  return coefficients.map(float).reduceRight((sum, coefficient) => sum.mul(x).add(coefficient));
}

// The Taylor series of sin(2πx) / x in x², within 6·10⁻⁸ over a quarter turn.
const sineSeries = [1, -6, 120, -5040, 362880, -39916800].map((divisor, i) => (2 * Math.PI) ** (2 * i + 1) / divisor);

/** Angles are in turns, which reduce to one period exactly. */
export function sin(turns: Float): Float {
  const wrapped = turns.sub(turns.add(0.5).floor());
  const folded = wrapped.min(float(0.5).sub(wrapped)).max(float(-0.5).sub(wrapped));
  return polynomial(folded.mul(folded), sineSeries).mul(folded);
}

export function cos(turns: Float): Float {
  return sin(turns.add(0.25));
}

/** For values of 0 and above. A third of the exponent is the first guess, and Newton's method does the rest. */
export function cubeRoot(value: Float): Float {
  const x = value.max(1e-30);
  let root = x
    .bits()
    .shiftRight(8)
    .toFloat()
    .mul(1 / 3)
    .toInt()
    .shiftLeft(8)
    .add(0x2a510000)
    .asFloatBits();
  for (let i = 0; i < 3; i++)
    root = root
      .add(root)
      .add(x.div(root.mul(root)))
      .mul(1 / 3);
  return root;
}

/** Even over the sphere, from two numbers in [0, 1). */
export function randomDirection(around: Float, height: Float): Vec3 {
  const z = lerp(-1, 1, height);
  const radius = float(1).sub(z.mul(z)).sqrt();
  return vec3(cos(around).mul(radius), sin(around).mul(radius), z);
}
