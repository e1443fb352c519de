/** Which way a drawn particle faces. What depends on the camera is left to the vertex shader, so every camera is right. */
import { isConstant } from '../../shaders/language/graph';
import { compose, eulerToward, fromEuler } from '../../shaders/language/rotations';
import { vec3, type Vec4 } from '../../shaders/language/vectors';
import type { BoundStack } from './bound-stack';
import type { Presented } from './present';

/** The chunks in `shaders/particle/axes/`. */
export type AxesName = 'view' | 'facing' | 'world' | 'horizontal' | 'vertical' | 'stretch';

export interface Orientation {
  readonly axes: AxesName;
  /** A quaternion within those axes. A quad that only rolls needs none. */
  readonly turn?: Vec4;
}

function aligned({ blueprint, spaces }: BoundStack, { velocity }: Presented): Orientation {
  const { renderer, shape } = blueprint.system;
  const { alignment } = renderer;
  if (alignment === 'facing') return { axes: 'facing' };
  if (alignment === 'velocity') return { axes: 'world', turn: fromEuler(eulerToward(velocity)) };
  // The particle's own rotation then holds its direction, in simulation space.
  if (shape.enabled && shape.alignToDirection)
    return { axes: 'world', turn: spaces.simulation === 'world' ? undefined : spaces.frame.rotation };
  return alignment === 'local' ? { axes: 'world', turn: spaces.emitter.rotation } : { axes: alignment };
}

export function orientationOf(stack: BoundStack, particle: Presented): Orientation {
  const { renderMode } = stack.blueprint.system.renderer;
  if (renderMode === 'stretch') return { axes: 'stretch' };
  if (renderMode === 'horizontalBillboard') return { axes: 'horizontal' };
  if (renderMode === 'verticalBillboard') return { axes: 'vertical' };

  const { axes, turn } = aligned(stack, particle);
  const { x, y, z } = particle.rotation;
  if (renderMode !== 'mesh' && !turn && isConstant(x.node, 0) && isConstant(y.node, 0)) return { axes };
  const own = fromEuler(vec3(x, y, renderMode === 'mesh' ? z : z.neg()));
  return { axes, turn: turn ? compose(turn, own) : own };
}
