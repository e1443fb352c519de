/** The axes that a particle is laid out along. Each takes an offset from the particle into view space. */
import { alongAxes } from '../../language/rotations';
import { vec3, type Vec3 } from '../../language/vectors';
import { directionInView, sightThrough, unitOr } from '../scene';

/** `origin` is the particle, in view space. */
export type AxesFormula = (offset: Vec3, origin: Vec3) => Vec3;

export const alignments = {
  view: (offset) => offset,
  world: directionInView,
  /** Toward the camera's position. */
  facing(offset, origin) {
    const forward = sightThrough(origin);
    const right = unitOr(vec3(0, 1, 0).cross(forward), vec3(1, 0, 0));
    return alongAxes([right, forward.cross(right), forward], offset);
  },
} satisfies Record<string, AxesFormula>;

export type Alignment = keyof typeof alignments;
