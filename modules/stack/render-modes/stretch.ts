import { doc } from '../../fields/editor-only';
import { vec3 } from '../../../shaders/language/vectors';
import { trailingAxes } from '../../../shaders/particle/geometry/axes';
import { quadCorner, type QuadValues } from '../../../shaders/particle/geometry/quad';
import type { StretchValues } from '../../../shaders/particle/geometry/stretch';
import { directionInView } from '../../../shaders/particle/scene';
import { lazy } from '../../base/lazy';
import { number, toggle } from '../../fields/fields';
import { quadMode } from './quad-mode';
import { defineRenderMode, type Recorded } from './render-mode';

export const stretchCode = lazy(() => import('../../../shaders/particle/geometry/stretch'));

/** In metres a second. A camera that moves faster has been cut, and stretches nothing. */
export const fastestCamera = 200;

/** Whether the vertex stage works out the length, since it depends on the camera. */
export const isStretchedByView = (settings: { freeformStretching: boolean; cameraVelocityScale: number }): boolean =>
  settings.freeformStretching || settings.cameraVelocityScale !== 0;

/** A quad whose X trails behind the particle, from its edge, and whose Y lies across the line of sight. */
export const stretch = defineRenderMode({
  ...quadMode,
  fields: {
    lengthScale: number(2, { help: doc('Length as a multiple of the size.') }),
    velocityScale: number(0, { unit: doc('s'), help: doc('Further length for each metre a second of speed.') }),
    cameraVelocityScale: number(0, {
      onHost: true,
      help: doc("The share of the camera's velocity that is taken off the particle's. At 1, still dust streaks past."),
    }),
    freeformStretching: toggle(false, {
      help: doc('Stretches a billboard about its middle. It keeps its rotation, and does not thin out head-on.'),
    }),
    rotateWithStretchDirection: toggle(true, {
      onHost: true,
      when: { freeformStretching: [true] },
      help: doc('Turns the texture to follow the motion, on top of its own rotation.'),
    }),
  },
  followsMotion: true,
  extent({ pivot, lengthScale, velocityScale, cameraVelocityScale, freeformStretching }) {
    const lengths = 1 + Math.hypot(...pivot);
    const speed = lengths * Math.abs(velocityScale);
    return {
      size: lengths * Math.abs(lengthScale) + lengths - (freeformStretching ? 0 : 0.5),
      speed,
      metres: speed * Math.abs(cameraVelocityScale) * fastestCamera,
    };
  },
  hasLongRecord: isStretchedByView,
  record({ lengthScale, velocityScale }, { size, rotation, velocity, heading }, isLong): Recorded {
    const length = size.y.mul(lengthScale).add(velocity.length().mul(velocityScale));
    const way = heading
      .length()
      .greater(1e-9)
      .select(heading.unit(), vec3(0, 1, 0));
    if (isLong) return { size, roll: rotation.z, parts: { heading: way, velocity } };
    // A negative length reaches ahead of the particle.
    return { size: vec3(length, size.x, 0).abs(), parts: { heading: length.less(0).select(way.mul(-1), way) } };
  },
  vertex: (values: QuadValues & { stretch?: StretchValues }, vertex) =>
    values.stretch
      ? stretchCode.code.stretchedCorner(values.stretch, values, vertex)
      : quadCorner(values, vertex, trailingAxes(directionInView(vertex.parts.heading.xyz).mul(-1))),
  values(settings) {
    const { lengthScale, velocityScale, cameraVelocityScale, freeformStretching: isFree } = settings;
    const [x, y, z] = settings.pivot;
    const freeform = settings.rotateWithStretchDirection ? 'turns' : 'stays';
    return {
      ...quadMode.values(settings),
      ...(!isFree && { pivot: [0.5 - y, x, z], keepsLength: true }),
      stretch: isStretchedByView(settings)
        ? {
            lengthScale,
            velocityScale,
            cameraVelocityScale: cameraVelocityScale || undefined,
            freeform: isFree ? freeform : undefined,
          }
        : undefined,
    };
  },
});
