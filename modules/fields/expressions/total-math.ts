/** Maths that gives a finite number for any arguments, so that no formula can make a NaN. */
import { mix, uniform } from '../../../shaders/language/hash';
import { atan2 } from '../../../shaders/language/angles';
import { lerp, power, saturate } from '../../../shaders/language/math';
import { type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { largest } from './limits';

export type Parts = readonly Float[];

export const turn = 2 * Math.PI;

/** 0 where the divisor is 0, or too near it. */
export function divide(a: Float, b: Float): Float {
  const [top, bottom] = [a.node, b.node];
  if (bottom.operation !== 'constant')
    return b
      .abs()
      .greater(1 / largest)
      .select(a.div(b), float(0));
  if (Math.abs(bottom.immediate) <= Math.fround(1 / largest)) return float(0);
  return top.operation === 'constant' ? float(top.immediate / bottom.immediate) : a.div(b);
}

/** It has the divisor's sign. Rounding could take that of a large number past either end. */
export function modulo(a: Float, b: Float): Float {
  return a
    .sub(b.mul(divide(a, b).floor()))
    .max(b.min(0))
    .min(b.max(0));
}

export const root = (value: Float): Float => value.max(0).sqrt();

/** The small whole exponent that a power multiplies out, which is exact and far quicker. */
export function wholeExponent({ node: { operation, immediate } }: Float): number | undefined {
  return operation === 'constant' && [1, 2, 3, 4].includes(immediate) ? immediate : undefined;
}

/** A negative base counts as positive, unless the exponent is odd. */
export function raise(base: Float, exponent: Float): Float {
  const times = wholeExponent(exponent);
  if (times === 1) return base;
  if (times === 2) return base.mul(base);
  if (times) {
    const square = base.mul(base).min(largest);
    return square.mul(times === 3 ? base : square);
  }
  const size = exponent.equals(0).select(float(1), power(base.abs(), exponent));
  const isOdd = exponent.sub(exponent.mul(0.5).floor().mul(2)).equals(1);
  return base.less(0).and(isOdd).select(size.neg(), size);
}

export const angle = (y: Float, x: Float): Float => atan2(y, x).mul(turn);

export const otherLeg = (value: Float): Float => root(float(1).sub(value.mul(value)));

const eased = (share: Float): Float => share.mul(share).mul(share.mul(-2).add(3));

/** A step, where the edges meet. */
export function smoothstep(from: Float, to: Float, value: Float): Float {
  const share = eased(saturate(divide(value.sub(from), to.sub(from))));
  return from.equals(to).select(value.atLeast(to).toFloat(), share);
}

export const dot = (a: Parts, b: Parts): Float => a.map((part, i) => part.mul(b[i])).reduce((sum, x) => sum.add(x));

export const length = (parts: Parts): Float => (parts.length === 1 ? parts[0].abs() : dot(parts, parts).sqrt());

/** A zero vector stays zero. */
export function normalize(parts: Parts): Parts {
  const scale = divide(float(1), length(parts));
  return parts.map((part) => part.mul(scale));
}

const seed = 0x2545f491;

/** The back ends may differ in the sign of a zero, so that is left out. */
export function hash(parts: Parts): Float {
  const bitsOf = (part: Float): Int => part.equals(0).select(int(0), part.bits());
  return uniform(parts.reduce((mixed, part) => mix(mixed.add(bitsOf(part))), int(seed)));
}

/** Value noise: a random height at each whole point, eased between them. */
export function noise(parts: Parts): Float {
  const axes = parts.map((part) => {
    const cell = part.floor();
    return { share: eased(part.sub(cell)), ends: [cell.add(0.5).bits(), cell.add(1.5).bits()] };
  });
  const along = (axis: number, mixed: Int): Float => {
    if (axis === axes.length) return uniform(mixed);
    const [low, high] = axes[axis].ends.map((end) => along(axis + 1, mix(mixed.add(end))));
    return lerp(low, high, axes[axis].share);
  };
  return along(0, int(seed)).mul(2).sub(1);
}
