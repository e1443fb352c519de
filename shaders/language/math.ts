/** Functions written in the expression language, so that every target uses the same formulas. */
import { withNative } from './graph';
import { Float, float, type FloatLike } from './scalars';
import { vec3, type Vec3 } from './vectors';

export const turnsPerDegree = 1 / 360;

export function lerp(from: FloatLike, to: FloatLike, share: FloatLike): Float {
  return float(to).sub(from).mul(share).add(from);
}

/** A product that may round otherwise than `mul`, so only for what is drawn: factors that all items share are joined. */
export function rescaled(value: Float, factor: FloatLike): Float {
  const { operation, inputs } = value.node;
  if (operation !== 'mul' || inputs[1].varying) return value.mul(factor);
  return new Float(inputs[0]).mul(new Float(inputs[1]).mul(factor));
}

export function saturate(value: Float): Float {
  return value.max(0).min(1);
}

export function fract(value: Float): Float {
  return value.sub(value.floor());
}

export function round(value: Float): Float {
  return value.add(0.5).floor();
}

export function sign(value: Float): Float {
  return value.less(0).select(float(-1), value.greater(0).toFloat());
}

/** Eases from 0 at `from` to 1 at `to`. */
export function smoothstep(from: FloatLike, to: FloatLike, value: Float): Float {
  const share = saturate(value.sub(from).div(float(to).sub(from)));
  return share.mul(share).mul(share.mul(-2).add(3));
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
  return withNative('sin', [wrapped.mul(2 * Math.PI)], polynomial(folded.mul(folded), sineSeries).mul(folded));
}

export function cos(turns: Float): Float {
  return withNative('cos', [fract(turns).mul(2 * Math.PI)], sin(turns.add(0.25)));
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

/** Where a value lies between two others, from 0 to 1. */
export function shareBetween(value: Float, { min, max }: { min: Float; max: Float }): Float {
  const span = max.sub(min);
  return saturate(value.sub(min).div(span.abs().less(1e-9).select(float(1e-9), span)));
}

export function ceil(value: Float): Float {
  return value.neg().floor().neg();
}

/** For values above 0, to about six digits. */
export function log2(value: Float): Float {
  // log₂(m) = 2·atanh((m − 1) / (m + 1)) / ln 2, for the mantissa m.
  const bits = value.max(1e-30).bits();
  const mantissa = bits.and(0x7fffff).or(0x3f800000).asFloatBits();
  const ratio = mantissa.sub(1).div(mantissa.add(1));
  const series = polynomial(
    ratio.mul(ratio),
    [1, 3, 5, 7, 9, 11].map((odd) => 2 / (odd * Math.LN2)),
  );
  return withNative('log2', [value], bits.shiftRight(23).sub(127).toFloat().add(series.mul(ratio)));
}

/** To about six digits. */
export function exp2(value: Float): Float {
  const scaled = value.max(-100).min(100);
  const whole = round(scaled);
  const rest = polynomial(
    scaled.sub(whole),
    [1, 1, 2, 6, 24, 120, 720].map((factorial, i) => Math.LN2 ** i / factorial),
  );
  return withNative('exp2', [value], rest.mul(whole.toInt().add(127).shiftLeft(23).asFloatBits()));
}

/** For a base of 0 and above. A shader needs an exponent above 0 where the base is 0. */
export function power(base: Float, exponent: FloatLike): Float {
  const times = float(exponent);
  return withNative('pow', [base, times], base.greater(0).select(exp2(log2(base).mul(times)), float(0)));
}

export function tanh(value: Float): Float {
  return withNative('tanh', [value], float(1).sub(float(2).div(exp2(value.mul(2 * Math.LOG2E)).add(1))));
}
