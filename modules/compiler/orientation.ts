/** Which way a drawn particle faces. What depends on the camera is left to the vertex shader, so every camera is right. */
import { isConstant } from '../../shaders/language/graph';
import { compose, fromEuler } from '../../shaders/language/rotations';
import { vec3, type Vec3, vec4, type Vec4 } from '../../shaders/language/vectors';
import type { Alignment } from '../../shaders/particle/geometry/axes';
import type { Recorded } from '../stack/render-modes/render-mode';
import type { BoundStack } from './bound-stack';
import type { Presented } from './present';
import { lazy } from '../base/lazy';

/** For particles that point along their direction or their velocity. */
export const angleCode = lazy(() => import('../../shaders/language/angles'));

export interface Orientation {
  readonly axes: Alignment;
  /** A quaternion within those axes. A quad that only rolls needs none. */
  readonly turn?: Vec4;
  /** −1 along each of the particle's own axes that a mirrored emitter reverses. */
  readonly mirror?: Vec3;
}

/** An aimed particle's own Euler angles. Its mirror image is reversed along X, and so turns the other way about Y and Z. */
export function mirroredTurn({ spaces: { handedness } }: BoundStack, degrees: Vec3): Vec3 {
  return degrees.mul(vec3(1, handedness, handedness));
}

function aligned({ blueprint, spaces, isAimed }: BoundStack, { heading }: Presented, liesFlat = false): Orientation {
  const { alignment, allowRoll } = blueprint.system.renderer;
  const { emitter, frame } = spaces;
  if (alignment === 'facing' && !liesFlat) return { axes: allowRoll ? 'facing' : 'uprightFacing' };
  if (alignment === 'velocity')
    return {
      axes: 'world',
      turn: fromEuler(angleCode.code.eulerToward(heading)),
      mirror: vec3(emitter.handedness, 1, 1),
    };
  // An aimed particle's own rotation holds its direction, in simulation space. What lies flat takes no axes of the camera's.
  if (isAimed || (liesFlat && (alignment === 'view' || alignment === 'facing')))
    return spaces.simulation === 'world'
      ? { axes: 'world' }
      : { axes: 'world', turn: frame.rotation, mirror: frame.signs };
  if (alignment === 'local') return { axes: 'world', turn: emitter.rotation, mirror: emitter.signs };
  return { axes: alignment === 'view' && !allowRoll ? 'uprightView' : alignment };
}

/** A turn as it is seen in a mirror. */
function reflected({ xyz, w }: Vec4, { x, y, z }: Vec3): Vec4 {
  return vec4(xyz.mul(vec3(y.mul(z), x.mul(z), x.mul(y))), w);
}

/** Its front, which is −Z, faces up, or else where it is aimed. */
function laidFlat({ isAimed }: BoundStack, euler: Vec3): Vec4 {
  if (!isAimed) return fromEuler(euler.add(vec3(90, 0, 0)));
  return compose(fromEuler(euler.mul(vec3(1, 1, -1))), vec4(vec3(0, 1, 0), 0));
}

export function orientationOf(
  stack: BoundStack,
  particle: Presented,
  { euler, roll, liesFlat }: Recorded,
): Orientation {
  if (!euler) return { axes: 'view' };
  const { axes, turn, mirror } = aligned(stack, particle, liesFlat);
  if (roll && !turn && isConstant(euler.x.node, 0) && isConstant(euler.y.node, 0)) return { axes };
  const own = liesFlat ? laidFlat(stack, euler) : fromEuler(euler);
  const isReversed = stack.isAimed && axes === 'world' && stack.blueprint.system.renderer.alignment !== 'velocity';
  return {
    axes,
    turn: turn ? compose(turn, mirror ? reflected(own, mirror) : own) : own,
    mirror: isReversed ? vec3(stack.spaces.handedness, 1, 1).mul(mirror ?? 1) : mirror,
  };
}
