/** Stretched quads whose length depends on the camera: freeform ones, and those that feel its motion. */
import { alongAxes } from '../../language/rotations';
import { float, type Float } from '../../language/scalars';
import { uniform } from '../../language/shader/inputs';
import { vec3, vec4, type Vec3 } from '../../language/vectors';
import { directionInView, sightThrough, unitOr } from '../scene';
import type { Corner, Vertex } from '../shading';
import { trailingAxes } from './axes';
import { quadCorner, type QuadValues } from './quad';

/** In view space, in metres a second. */
const cameraVelocity = uniform('cameraVelocity').xyz;

export interface StretchValues {
  readonly lengthScale: Float;
  readonly velocityScale: Float;
  readonly cameraVelocityScale?: Float;
  /** Whether a freeform quad's X turns to follow the motion. */
  readonly freeform?: 'turns' | 'stays';
}

export function stretchedCorner(stretch: StretchValues, quad: QuadValues, vertex: Vertex): Corner {
  const { lengthScale, velocityScale, cameraVelocityScale, freeform } = stretch;
  const { parts } = vertex;
  const own = directionInView(parts.velocity.xyz);
  const velocity = cameraVelocityScale ? own.sub(cameraVelocity.mul(cameraVelocityScale)) : own;
  const back = unitOr(velocity, directionInView(parts.heading.xyz)).mul(-1);
  const bySpeed = velocity.length().mul(velocityScale);
  const sized = (size: Vec3, roll = parts.roll): Vertex => ({
    ...vertex,
    parts: { ...parts, size: vec4(size, 0), roll },
  });
  const { x, y } = parts.size;
  if (!freeform) {
    // The sign of a size is a flip, and that of the length makes it reach ahead.
    const length = y.abs().mul(lengthScale).add(bySpeed);
    const flipped = vec3(length, x, 0)
      .abs()
      .mul(vec3(x, y, 0).map((part) => part.less(0).select(float(-1), float(1))));
    const way = length.less(0).select(back.mul(-1), back);
    return quadCorner(quad, sized(flipped, parts.roll.mul(0)), trailingAxes(way));
  }
  const times = lengthScale.add(bySpeed.div(parts.size.xy.abs().largest().max(1e-9))).abs();
  return quadCorner(quad, freeform === 'turns' ? sized(vec3(y, x, 0)) : vertex, (offset, origin) => {
    const sight = sightThrough(origin);
    const level = unitOr(vec3(0, 1, 0).cross(sight), vec3(1, 0, 0));
    const right = freeform === 'turns' ? unitOr(back.sub(sight.mul(back.dot(sight))), level) : level;
    const flat = alongAxes([right, sight.cross(right), sight], offset);
    return flat.add(back.mul(flat.dot(back).mul(times.sub(1))));
  });
}
