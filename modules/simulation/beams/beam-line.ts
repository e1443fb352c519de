/** The line of a beam: straight legs from its particle through some points, and the noise that bends each leg. */
import { mix, mixHighBits } from '../../../shaders/language/hash';
import { onlyWhere, repeat, Struct } from '../../../shaders/language/kernel';
import { reciprocal, saturate, sin, smoothstep } from '../../../shaders/language/math';
import { type Float, float, type Int, int } from '../../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, vec4, type Vec4 } from '../../../shaders/language/vectors';

export interface Route {
  readonly start: Vec3;
  /** At least 1, and the same for every particle. */
  readonly legs: Int;
  endOf(leg: Int): Vec3;
}

export interface Noise {
  /** Metres. */
  readonly amplitude: Float;
  readonly frequency: Float;
  readonly roughness: Float;
  /** In legs: how far the pattern has moved along. */
  readonly shift: Float;
  readonly isSmooth: boolean;
  readonly seed: Int;
  /** At 1 it goes only sideways as the `eye` sees it, so that the line never turns back on the screen. */
  readonly flatness: Float;
  readonly eye: Vec3;
}

/** The metres along the route to four places, each counted in legs. */
export function distancesTo({ start, legs, endOf }: Route, places: Vec4): Vec4 {
  return repeat(legs, new Struct({ from: start, metres: vec4(broadcast(0), 0) }), ({ parts }, leg) => {
    const to = endOf(leg);
    const shares = places.sub(leg.toFloat()).map(saturate);
    return new Struct({ from: to, metres: parts.metres.add(shares.mul(to.sub(parts.from).length())) });
  }).parts.metres;
}

/** Each part is from −1 to 1. */
function latticeValue(seed: Int, cell: Float): Vec3 {
  const hash = mixHighBits(seed.add(cell.toInt()));
  const [x, y, z] = [2, 12, 22].map((bit) => hash.shiftRight(bit).and(1023).toFloat());
  return vec3(x, y, z).div(511.5).sub(1);
}

/** Each octave is so many times as fine as the last. Whole numbers would line their corners up. */
const fineness = [1, 2.4, 5.9];

function noiseAt({ frequency, roughness, shift, isSmooth, seed }: Noise, leg: Int, share: Float): Vec3 {
  const weights = [float(1), roughness, roughness.mul(roughness)];
  const octaves = fineness.map((factor, octave) => {
    const key = mix(seed.add(leg.mul(fineness.length).add(octave).mul(0x632be5ab)));
    const place = share.sub(shift).mul(frequency.mul(factor)).add(key.and(0xff).toFloat().div(256));
    const cell = place.floor();
    const within = isSmooth ? smoothstep(0, 1, place.sub(cell)) : place.sub(cell);
    return latticeValue(key, cell)
      .lerp(latticeValue(key, cell.add(1)), within)
      .mul(weights[octave]);
  });
  return octaves.reduce((sum, octave) => sum.add(octave)).div(weights.reduce((sum, weight) => sum.add(weight)));
}

export interface Place {
  /** On the route, as if there were no noise. */
  readonly straight: Vec3;
  readonly point: Vec3;
}

/** P(s) = lerp(A, B, s) + amplitude · sin(πs) · noise(s), on the leg that lies so many metres along the route. */
export function placeAt({ start, legs, endOf }: Route, noise: Noise, metres: Float): Place {
  const found = new Struct({ from: start, to: start, before: float(0), leg: int(0) });
  const { from, to, before, leg } = repeat(legs, new Struct({ at: start, run: float(0), found }), ({ parts }, leg) => {
    const { at, run } = parts;
    const to = endOf(leg);
    const found = metres.atLeast(run).select(new Struct({ from: at, to, before: run, leg }), parts.found);
    return new Struct({ at: to, run: run.add(to.sub(at).length()), found });
  }).parts.found.parts;
  const length = to.sub(from).length();
  const share = saturate(metres.sub(before).mul(reciprocal(length)));
  const straight = from.lerp(to, share);
  const { point } = onlyWhere(noise.amplitude.greater(0), new Struct({ point: straight, share }), ({ parts }) => {
    const way = to.sub(from).unit();
    const free = noiseAt(noise, leg, parts.share);
    const across = free.sub(way.mul(free.dot(way)));
    const side = way.cross(parts.point.sub(noise.eye).unit());
    // It also shrinks as the leg turns to the eye, or its bends would be squeezed into thin slivers.
    const flat = side.unit().mul(across.dot(side.unit()).mul(side.length().sqrt()));
    // A leg shorter than the amplitude would be a scribble.
    const size = noise.amplitude
      .min(length)
      .mul(sin(parts.share.mul(0.5)))
      .div(across.length().max(1));
    return new Struct({ ...parts, point: parts.point.add(across.lerp(flat, noise.flatness).mul(size)) });
  }).parts;
  return { straight, point };
}
