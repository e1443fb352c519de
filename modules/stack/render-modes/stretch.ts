import { doc } from '../../fields/editor-only';
import { alongAxes } from '../../../shaders/language/rotations';
import { vec3 } from '../../../shaders/language/vectors';
import { quadCorner, type QuadValues } from '../../../shaders/particle/geometry/quad';
import { directionInView, sightThrough, unitOr } from '../../../shaders/particle/scene';
import { number } from '../../fields/fields';
import { quadMode } from './quad-mode';
import { defineRenderMode } from './render-mode';

/** A quad whose X trails behind the particle, from its edge, and whose Y lies across the line of sight. */
export const stretch = defineRenderMode({
  ...quadMode,
  fields: {
    lengthScale: number(2, { help: doc('Length as a multiple of the size.') }),
    velocityScale: number(0, { unit: doc('s'), help: doc('Further length for each metre a second of speed.') }),
  },
  followsMotion: true,
  extent({ pivot, lengthScale, velocityScale }) {
    const lengths = 1 + Math.hypot(...pivot);
    return { size: lengths * Math.abs(lengthScale) + lengths - 0.5, speed: lengths * Math.abs(velocityScale) };
  },
  record({ lengthScale, velocityScale }, { size, velocity, heading }) {
    const length = size.y.mul(lengthScale).add(velocity.length().mul(velocityScale));
    const way = heading
      .length()
      .greater(1e-9)
      .select(heading.unit(), vec3(0, 1, 0));
    // A negative length reaches ahead of the particle.
    return { size: vec3(length, size.x, 0).abs(), parts: { heading: length.less(0).select(way.mul(-1), way) } };
  },
  vertex(values: QuadValues, vertex) {
    const back = directionInView(vertex.parts.heading.xyz).mul(-1);
    return quadCorner(values, vertex, (offset, origin) => {
      const across = unitOr(sightThrough(origin).cross(back), vec3(0, 1, 0));
      return alongAxes([back, across, back.cross(across)], offset);
    });
  },
  values(settings) {
    const [x, y, z] = settings.pivot;
    return { ...quadMode.values(settings), pivot: [0.5 - y, x, z], keepsLength: true };
  },
});
