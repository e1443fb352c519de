/** The axes that a particle is laid out along. Each takes an offset from the particle into view space. */
import { alongAxes } from '../../language/rotations';
import { vec3, type Vec3 } from '../../language/vectors';
import { directionInView, sightThrough, unitOr } from '../scene';

/** `origin` is the particle, in view space. */
export type AxesFormula = (offset: Vec3, origin: Vec3) => Vec3;

function lookingAlong(forward: Vec3, up: Vec3, offset: Vec3): Vec3 {
  const right = unitOr(up.cross(forward), vec3(1, 0, 0));
  return alongAxes([right, forward.cross(right), forward], offset);
}

const worldUp = (): Vec3 => directionInView(vec3(0, 1, 0));

export const alignments = {
  view: (offset) => offset,
  world: directionInView,
  /** Toward the camera's position. */
  facing: (offset, origin) => lookingAlong(sightThrough(origin), vec3(0, 1, 0), offset),
  /** These two do not roll with the camera. */
  uprightView: (offset) => lookingAlong(vec3(0, 0, 1), worldUp(), offset),
  uprightFacing: (offset, origin) => lookingAlong(sightThrough(origin), worldUp(), offset),
} satisfies Record<string, AxesFormula>;

/** X lies along `back`, and Y across the line of sight. */
export const trailingAxes =
  (back: Vec3): AxesFormula =>
  (offset, origin) => {
    const across = unitOr(sightThrough(origin).cross(back), vec3(0, 1, 0));
    return alongAxes([back, across, back.cross(across)], offset);
  };

export type Alignment = keyof typeof alignments;
