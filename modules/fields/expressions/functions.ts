/** Each function of the language. Type checks, kernels, the host, ranges, completion and the reference all read this. */
import * as math from '../../../shaders/language/math';
import { curlNoise } from '../../../shaders/language/noise';
import { rotate } from '../../../shaders/language/rotations';
import { type Float, float, int } from '../../../shaders/language/scalars';
import { Vec3, vec4 } from '../../../shaders/language/vectors';
import { doc } from '../editor-only';
import { atCorners, between, type Interval, magnitude, type RangeRule, roughly, spanning, within } from './intervals';
import { largest } from './limits';
import * as total from './total-math';
import type { Parts } from './total-math';

interface Described {
  readonly name: string;
  readonly args: readonly string[];
  readonly help: string;
  readonly example: string;
  /** Of each part of the result. Without it, the range is that of the steps, which errs high but is never wrong. */
  readonly range?: RangeRule;
}

/** It works on each part of a vector by itself. A single number serves for every part. */
interface EachPart extends Described {
  each(...args: Float[]): Float;
  /** `each` gets one more argument: a fresh random number from 0 to 1. */
  readonly isRandom?: boolean;
}

interface WholeVectors extends Described {
  /** The parts of each argument. Those left at 0 can have any number, but all the same. */
  readonly sizes: readonly number[];
  whole(...args: Parts[]): Parts;
}

export type Builtin = EachPart | WholeVectors;

/** `lerp(a, b, share)` gives the name and the arguments. */
function declare(
  signature: string,
  help: string,
  example: string,
  rest: Omit<EachPart, Exclude<keyof Described, 'range'>> | Omit<WholeVectors, Exclude<keyof Described, 'range'>>,
): Builtin {
  const [name, ...args] = signature.match(/\w+/g)!;
  return { name, args, help, example, ...rest };
}

const { fround, PI } = Math;
const always = (min: number, max: number): RangeRule => roughly(() => between(min, max));
const share: RangeRule = () => between(0, 1);
const radians = (angle: Float): Float => angle.mul(1 / total.turn);
const blend = {
  each: math.lerp,
  range: atCorners((a, b, t) => fround(fround(b - a) * t) + a),
};
const logarithm = (base: number): Pick<EachPart, 'each' | 'range'> => ({
  each: (x) => math.log2(x).mul(1 / Math.log2(base)),
  range: roughly(atCorners((x) => Math.log(Math.max(x, 1e-30)) / Math.log(base))),
});
const exponential = (base: number): Pick<EachPart, 'each' | 'range'> => ({
  each: (x) => math.exp2(x.mul(Math.log2(base))),
  range: roughly(atCorners((x) => Math.min(base ** x, 2 ** 100))),
});

function powerRange(base: Interval, exponent: Interval): Interval {
  const sizes = atCorners((x, y) => Math.min(Math.max(x, 1e-30) ** y, 2 ** 100))(magnitude(base), exponent);
  const isEven = exponent.min === exponent.max && exponent.min % 2 === 0;
  const least = base.min > 0 ? Math.min(sizes.min, largest) : base.min < 0 && !isEven ? -sizes.max : 0;
  return spanning(least, sizes.max);
}

function rotated(vector: Parts, axis: Parts, [angle]: Parts): Parts {
  const half = radians(angle).mul(0.5);
  return rotate(vec4(new Vec3(total.normalize(axis)).mul(math.sin(half)), math.cos(half)), new Vec3(vector)).parts;
}

function fromHsv([hue]: Parts, [saturation]: Parts, [value]: Parts): Parts {
  return [0, 2 / 3, 1 / 3].map((shift) => {
    const pure = math.saturate(math.fract(hue.add(shift)).mul(6).sub(3).abs().sub(1));
    return math.lerp(1, pure, math.saturate(saturation)).mul(value);
  });
}

// prettier-ignore
export const builtins: readonly Builtin[] = [
  declare('lerp(a, b, share)', doc('a at a share of 0, and b at 1.'), doc('lerp(10, 50, life)'), blend),
  declare('mix(a, b, share)', doc('The same as lerp.'), doc('mix(vec3(1, 0.5, 0), vec3(0, 0, 1), life)'), blend),
  declare('clamp(x, low, high)', doc('x, kept between low and high.'), doc('clamp(speed, 1, 4)'),
    { each: (x, low, high) => x.max(low).min(high) }),
  declare('saturate(x)', doc('x, kept between 0 and 1.'), doc('saturate(age * 4)'), { each: math.saturate }),
  declare('min(a, b)', doc('The smaller.'), doc('min(age, 1)'), { each: (a, b) => a.min(b) }),
  declare('max(a, b)', doc('The larger.'), doc('max(position.y, 0)'), { each: (a, b) => a.max(b) }),
  declare('step(edge, x)', doc('0 below the edge, and 1 from it on.'), doc('step(0.5, life)'),
    { each: (edge, x) => x.atLeast(edge).toFloat() }),
  declare('smoothstep(from, to, x)', doc('Eases from 0 to 1 as x goes from one edge to the other.'), doc('smoothstep(1, 0.7, life)'),
    { each: total.smoothstep, range: share }),
  declare('abs(x)', doc('x without its sign.'), doc('abs(velocity.y)'), { each: (x) => x.abs() }),
  declare('sign(x)', doc('−1, 0 or 1.'), doc('sign(position.x)'), { each: math.sign }),
  declare('floor(x)', doc('Rounds down.'), doc('floor(life * 4) / 4'), { each: (x) => x.floor() }),
  declare('ceil(x)', doc('Rounds up.'), doc('ceil(age)'), { each: math.ceil }),
  declare('round(x)', doc('Rounds to the nearest. A half goes up.'), doc('round(random(0, 4)) * 90'), { each: math.round }),
  declare('trunc(x)', doc('Rounds toward 0.'), doc('trunc(position.x)'),
    { each: (x) => x.less(0).select(math.ceil(x), x.floor()), range: atCorners(Math.trunc) }),
  declare('fract(x)', doc('x − floor(x).'), doc('fract(time * 2)'), { each: math.fract, range: share }),
  declare('mod(x, y)', doc('The remainder of x / y, with the sign of y. Also written x % y.'), doc('mod(id, 3)'), { each: total.modulo }),
  declare('sqrt(x)', doc('The square root, or 0 for a negative x.'), doc('sqrt(life)'), { each: total.root }),
  declare('inversesqrt(x)', doc('1 / sqrt(x).'), doc('inversesqrt(1 + age)'),
    { each: (x) => total.divide(float(1), total.root(x)) }),
  declare('pow(x, y)', doc('x to the power y. A negative x counts as positive, unless y is odd.'), doc('pow(1 - life, 3)'),
    { each: total.raise, range: roughly(powerRange) }),
  declare('exp(x)', doc('e to the power x.'), doc('exp(-3 * age)'), exponential(Math.E)),
  declare('exp2(x)', doc('2 to the power x.'), doc('exp2(-age)'), exponential(2)),
  declare('log(x)', doc('The natural logarithm. An x below 10⁻³⁰ counts as that.'), doc('log(1 + speed)'), logarithm(Math.E)),
  declare('log2(x)', doc('The logarithm to base 2.'), doc('log2(1 + speed)'), logarithm(2)),
  declare('sin(angle)', doc('The sine of an angle in radians.'), doc('sin(life * PI)'),
    { each: (x) => math.sin(radians(x)), range: always(-1, 1) }),
  declare('cos(angle)', doc('The cosine.'), doc('cos(time * TAU)'), { each: (x) => math.cos(radians(x)), range: always(-1, 1) }),
  declare('tan(angle)', doc('The tangent.'), doc('tan(life)'),
    { each: (x) => total.divide(math.sin(radians(x)), math.cos(radians(x))), range: () => within(largest ** 2) }),
  declare('asin(x)', doc('The angle whose sine is x.'), doc('asin(life)'),
    { each: (x) => total.angle(x, total.otherLeg(x)), range: always(-PI / 2, PI / 2) }),
  declare('acos(x)', doc('The angle whose cosine is x.'), doc('acos(1 - 2 * random())'),
    { each: (x) => total.angle(total.otherLeg(x), x), range: always(0, PI) }),
  declare('atan(x)', doc('The angle whose tangent is x.'), doc('atan(speed)'),
    { each: (x) => total.angle(x, float(1)), range: always(-PI / 2, PI / 2) }),
  declare('atan(y, x)', doc('The angle of the point (x, y), from −π to π.'), doc('atan(position.z, position.x)'),
    { each: total.angle, range: always(-PI, PI) }),
  declare('tanh(x)', doc('Follows x near 0, and levels off at ±1.'), doc('tanh(speed / 5)'), { each: math.tanh, range: always(-1, 1) }),
  declare('radians(degrees)', doc('Degrees to radians.'), doc('radians(45)'), { each: (x) => x.mul(PI / 180) }),
  declare('degrees(radians)', doc('Radians to degrees.'), doc('degrees(atan(velocity.x, velocity.y))'), { each: (x) => x.mul(180 / PI) }),
  declare('length(v)', doc('The length of a vector.'), doc('length(position.xz)'), { sizes: [0], whole: (v) => [total.length(v)] }),
  declare('distance(a, b)', doc('The distance between two points.'), doc('distance(position, emitter)'),
    { sizes: [0, 0], whole: (a, b) => [total.length(a.map((part, i) => part.sub(b[i])))] }),
  declare('dot(a, b)', doc('The dot product.'), doc('dot(velocity, vec3(0, 1, 0))'), { sizes: [0, 0], whole: (a, b) => [total.dot(a, b)] }),
  declare('cross(a, b)', doc('The cross product of two vec3.'), doc('cross(vec3(0, 1, 0), position)'),
    { sizes: [3, 3], whole: (a, b) => new Vec3(a).cross(new Vec3(b)).parts }),
  declare('normalize(v)', doc('v at a length of 1. A zero vector stays zero.'), doc('normalize(emitter - position)'),
    { sizes: [0], whole: total.normalize, range: always(-1, 1) }),
  declare('reflect(v, normal)', doc('v, bounced off a surface. The normal can have any length.'), doc('reflect(velocity, vec3(0, 1, 0))'), {
    sizes: [0, 0],
    whole(v, normal) {
      const unit = total.normalize(normal);
      const twice = total.dot(v, unit).mul(2);
      return v.map((part, i) => part.sub(unit[i].mul(twice)));
    },
  }),
  declare('rotate(v, axis, angle)', doc('A vec3, turned about an axis by an angle in radians.'), doc('rotate(position, vec3(0, 1, 0), dt)'),
    { sizes: [3, 3, 1], whole: rotated }),
  declare('hsv(hue, saturation, value)', doc('A vec3 colour. The hue goes round once from 0 to 1.'), doc('hsv(life, 0.8, 1)'),
    { sizes: [1, 1, 1], whole: fromHsv, range: (_, __, { min, max }) => spanning(0, min, max) }),
  declare('random()', doc('From 0 to 1. Each use gives another number, which a particle keeps all its life.'), doc('random()'),
    { each: (draw) => draw, isRandom: true }),
  declare('random(low, high)', doc('Between two numbers, or two vectors part by part.'), doc('random(vec3(-1), vec3(1))'),
    { ...blend, isRandom: true }),
  declare('hash(v)', doc('From 0 to 1: the same for the same number or vector, and unrelated for any other.'), doc('hash(vec2(id, time))'),
    { sizes: [0], whole: (v) => [total.hash(v)], range: share }),
  declare('noise(v)', doc('Smooth noise from −1 to 1 over a number or a vector, with bumps about 1 apart.'), doc('noise(time * 3 + id)'),
    { sizes: [0], whole: (v) => [total.noise(v)], range: always(-1, 1) }),
  declare('curl(point)', doc('A vec3 of the swirling flow that the Noise module uses, mostly within ±1.'), doc('curl(position * 0.5)'),
    { sizes: [3], whole: (point) => curlNoise(new Vec3(point).max(-1e6).min(1e6), int(0)).parts, range: always(-4, 4) }),
];

/** By name. Some have a form for each count of arguments. */
export const formsOf = (name: string): Builtin[] => builtins.filter((builtin) => builtin.name === name);
