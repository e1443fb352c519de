/** Curl noise on Perlin's gradient noise, with exact derivatives. It repeats every `noisePeriod` along each axis. */
import { mix } from './hash';
import { polynomial } from './math';
import { type Float, float, type Int } from './scalars';
import { splat, vec3, type Vec3 } from './vectors';

export const noisePeriod = 256;

/** Brings each component's root mean square to about a half, so that it mostly lies within ±1. */
const amplitude = 0.6;

/** Three bits for each part, from −1 to 1. */
function gradientFrom(hash: Int, potential: number): Vec3 {
  return splat(0).map((_, axis) =>
    hash
      .shiftRight(9 * potential + 3 * axis)
      .and(7)
      .toFloat()
      .mul(1 / 3.5)
      .sub(1),
  );
}

/** The curl of three potentials, each the sum over a cell's corners of weight × (gradient · offset). */
export function curlNoise(point: Vec3, seed: Int): Vec3 {
  const cell = point.map((part) => part.floor());
  const within = point.sub(cell);
  const fade = within.map((t) => polynomial(t, [0, 0, 0, 10, -15, 6]));
  const fadeSlope = within.map((t) => polynomial(t, [0, 0, 30, -60, 30]));

  let curl = splat(0);
  for (let corner = 0; corner < 8; corner++) {
    const far = [corner & 1, (corner >> 1) & 1, corner >> 2];
    const lattice = cell.parts.map((part, axis) =>
      part
        .toInt()
        .add(far[axis])
        .and(noisePeriod - 1)
        .shiftLeft(8 * axis),
    );
    const hash = mix(lattice.reduce((packed, part) => packed.or(part)).add(seed));
    const offset = within.sub(vec3(far[0], far[1], far[2]));
    const [x, y, z] = fade.map((share, axis) => (far[axis] ? share : float(1).sub(share))).parts;
    const signed = fadeSlope.map((slope: Float, axis) => (far[axis] ? slope : slope.neg()));
    const weightSlope = signed.mul(vec3(y.mul(z), x.mul(z), x.mul(y)));

    // ∇ × (w·ψ) = ∇w × ψ + w·(∇ × ψ)
    const [a, b, c] = [0, 1, 2].map((potential) => gradientFrom(hash, potential));
    const potentials = vec3(a.dot(offset), b.dot(offset), c.dot(offset));
    const ownCurl = vec3(c.y.sub(b.z), a.z.sub(c.x), b.x.sub(a.y));
    curl = curl.add(weightSlope.cross(potentials)).add(ownCurl.mul(x.mul(y).mul(z)));
  }
  return curl.mul(amplitude);
}
