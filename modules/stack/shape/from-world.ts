import { reciprocal } from '../../../shaders/language/math';
import { broadcast } from '../../../shaders/language/vectors';
import type { BirthContext } from '../module';
import { parameters, slot } from '../slots';
import type { Sample } from './sample';

/** For a sample that is in the world already: takes out the emitter's own place and scale, which a birth will add. */
export function fromWorld(sample: Sample, { spaces, shapeScale }: BirthContext): Sample {
  const fromOrigin = sample.position.sub(parameters.load(broadcast(0), slot.origin));
  return {
    ...sample,
    position: spaces.point(fromOrigin, 'world', 'local').mul(shapeScale.map(reciprocal)),
    direction: spaces.vector(sample.direction, 'world', 'local').unit(),
  };
}
