/** The axes that a particle is laid out along. Each takes an offset from the particle into view space. */
import { sign } from '../../language/math';
import { alongAxes } from '../../language/rotations';
import { vec3, type Vec3 } from '../../language/vectors';
import { directionInView, sightThrough, unitOr } from '../scene';

/** `origin` is the particle, in view space. */
export type AxesFormula = (offset: Vec3, origin: Vec3) => Vec3;

/** A right-handed camera looks down its −Z, and +Z is to lead away from it all the same. */
const inDepth = ({ x, y, z }: Vec3, origin: Vec3): Vec3 => vec3(x, y, z.mul(sign(origin.z)));

function lookingAlong(forward: Vec3, up: Vec3, offset: Vec3, origin: Vec3): Vec3 {
  const right = unitOr(up.cross(forward), vec3(1, 0, 0));
  return alongAxes([right, forward.cross(right), forward], inDepth(offset, origin));
}

const worldUp = (): Vec3 => directionInView(vec3(0, 1, 0));

export const alignments = {
  view: inDepth,
  world: directionInView,
  /** Toward the camera's position. */
  facing: (offset, origin) => lookingAlong(sightThrough(origin), vec3(0, 1, 0), offset, origin),
  /** These two do not roll with the camera. */
  uprightView: (offset, origin) => lookingAlong(vec3(0, 0, 1), worldUp(), offset, origin),
  uprightFacing: (offset, origin) => lookingAlong(sightThrough(origin), worldUp(), offset, origin),
} satisfies Record<string, AxesFormula>;

/** X lies along `back`, and Y across the line of sight. */
export const trailingAxes =
  (back: Vec3): AxesFormula =>
  (offset, origin) => {
    const across = unitOr(sightThrough(origin).cross(back), vec3(0, 1, 0));
    return alongAxes([back, across, back.cross(across)], inDepth(offset, origin));
  };

export type Alignment = keyof typeof alignments;
