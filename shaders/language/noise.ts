/** Curl noise: a vortex of random axis and strength at each point of a body-centred cubic lattice. */
import { mix } from './hash';
import { type Float, float, type Int, int } from './scalars';
import { vec3, type Vec3 } from './vectors';

const cubesInPeriod = 256;
/** Makes a swirl about one unit across. */
const cubesPerUnit = 0.625;

/** The noise repeats after this far along each axis. */
export const noisePeriod = cubesInPeriod / cubesPerUnit;

/** Brings each component's root mean square to about a half, so that it mostly lies within ±1. */
const amplitude = 103;

/** A vortex reaches as far as the faces of the tetrahedra that meet at it, so any point feels four. */
const squaredReach = 0.5;

/** The lattice's own coordinates, in which its tetrahedra fill unit cells. */
const skewed = ({ x, y, z }: Vec3): Vec3 => vec3(y.add(z), x.add(z), x.add(y));

function unskewed(point: Vec3): Vec3 {
  const half = point.x.add(point.y).add(point.z).mul(0.5);
  return point.map((part) => half.sub(part));
}

/** A lattice point as one integer: a byte for each coordinate, with room between for a carry. */
const fieldBits = 10;
const fieldOnes = [0, 1, 2].map((axis) => 1 << (axis * fieldBits));
const diagonal = fieldOnes.reduce((sum, one) => sum + one);

function packed(cell: Vec3): Int {
  // Adding 1.5·2²³ leaves a whole number in a float's low bits.
  const byte = (part: Float): Int =>
    part
      .add(1.5 * 2 ** 23)
      .bits()
      .and(cubesInPeriod - 1);
  return cell.parts.map((part, axis) => byte(part).shiftLeft(axis * fieldBits)).reduce((sum, field) => sum.or(field));
}

/**
 * The curl of the potential t⁴·(spin / 2 + jet × offset) / 8, where t = reach² − |offset|². With a spin alone, particles
 * would circle one point for ever; the jet carries them on to the next.
 */
function vortex(offset: Vec3, spin: Vec3, jet: Vec3): Vec3 {
  const squared = offset.dot(offset);
  const t = float(squaredReach).sub(squared).max(0);
  return spin
    .cross(offset)
    .mul(0.5)
    .add(jet.mul(t.mul(0.25).sub(squared)))
    .add(offset.mul(offset.dot(jet)))
    .mul(t.mul(t).mul(t));
}

export function curlNoise(point: Vec3, seed: Int): Vec3 {
  const place = skewed(point.mul(cubesPerUnit));
  const cell = place.map((part) => part.floor());
  const within = place.sub(cell);
  // From the cell's first corner to its last, the tetrahedron steps along the axes from the largest of these down.
  const [xy, yz, xz] = [within.x.atLeast(within.y), within.y.atLeast(within.z), within.x.atLeast(within.z)];
  const first = [xy.and(xz), yz.and(xy.not()), xz.or(yz).not()];
  const second = [xy.or(xz), yz.or(xy.not()), xz.and(yz).not()];
  const between = [first, second].map((stepped) => ({
    offset: unskewed(within.map((part, axis) => part.sub(stepped[axis].select(float(1), float(0))))),
    step: stepped.map((isStepped, axis) => isStepped.select(int(fieldOnes[axis]), int(0))).reduce((a, b) => a.or(b)),
  }));
  const corners = [
    { offset: unskewed(within), step: int(0) },
    ...between,
    { offset: unskewed(within).sub(0.5), step: int(diagonal) },
  ];

  const flows = corners.map(({ offset, step }) => {
    const hash = mix(
      packed(cell)
        .add(step)
        .and(diagonal * (cubesInPeriod - 1))
        .add(seed),
    );
    const [a, b, c] = [hash, hash.shiftLeft(11), hash.shiftLeft(22)].map((bits) => bits.toFloat());
    return vortex(offset, vec3(a, b, c), vec3(b, c, a));
  });
  return flows.reduce((sum, flow) => sum.add(flow)).mul(amplitude * 2 ** -31);
}
