/** Which way a drawn particle faces. What depends on the camera is left to the vertex shader, so every camera is right. */
import { isConstant } from '../../shaders/language/graph';
import { compose, eulerToward, fromEuler } from '../../shaders/language/rotations';
import { vec3, type Vec3, vec4, type Vec4 } from '../../shaders/language/vectors';
import type { Alignment } from '../../shaders/particle/geometry/axes';
import type { Recorded } from '../stack/render-modes/render-mode';
import type { BoundStack } from './bound-stack';
import type { Presented } from './present';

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

function aligned({ blueprint, spaces, isAimed }: BoundStack, { heading }: Presented): Orientation {
  const { alignment } = blueprint.system.renderer;
  const { emitter, frame } = spaces;
  if (alignment === 'facing') return { axes: 'facing' };
  if (alignment === 'velocity')
    return { axes: 'world', turn: fromEuler(eulerToward(heading)), mirror: vec3(emitter.handedness, 1, 1) };
  // The particle's own rotation then holds its direction, in simulation space.
  if (isAimed)
    return spaces.simulation === 'world'
      ? { axes: 'world' }
      : { axes: 'world', turn: frame.rotation, mirror: frame.signs };
  return alignment === 'local' ? { axes: 'world', turn: emitter.rotation, mirror: emitter.signs } : { axes: alignment };
}

/** A turn as it is seen in a mirror. */
function reflected({ xyz, w }: Vec4, { x, y, z }: Vec3): Vec4 {
  return vec4(xyz.mul(vec3(y.mul(z), x.mul(z), x.mul(y))), w);
}

export function orientationOf(stack: BoundStack, particle: Presented, { euler, roll }: Recorded): Orientation {
  if (!euler) return { axes: 'view' };
  const { axes, turn, mirror } = aligned(stack, particle);
  if (roll && !turn && isConstant(euler.x.node, 0) && isConstant(euler.y.node, 0)) return { axes };
  const own = fromEuler(euler);
  const isReversed = stack.isAimed && axes === 'world' && stack.blueprint.system.renderer.alignment !== 'velocity';
  return {
    axes,
    turn: turn ? compose(turn, mirror ? reflected(own, mirror) : own) : own,
    mirror: isReversed ? vec3(stack.spaces.handedness, 1, 1).mul(mirror ?? 1) : mirror,
  };
}
