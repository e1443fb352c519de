/** A particle as it is drawn: in world space, at a moment up to one step behind its state. */
import type { Node } from '../../kernel/graph';
import { type Float, float, type Int } from '../../kernel/scalars';
import type { Vec3 } from '../../kernel/vectors';
import type { Look } from '../../stack/look';
import * as attributes from './attributes';
import type { ParticleState } from './attributes';
import type { BoundStack } from './bound-stack';
import { momentOf } from './moment';
import { parameters, slot } from './slots';

export interface Presented extends Look {
  position: Vec3;
  velocity: Vec3;
  rotation: Vec3;
}

export function present(stack: BoundStack, state: ParticleState, lag: Float): Presented {
  const { position, velocity, rotation, look } = momentOf(stack, state, lag);
  return {
    ...look,
    position: stack.spaces.pointToWorld(position),
    velocity: stack.spaces.vectorToWorld(velocity),
    rotation,
  };
}

/** Two values from 0 to 1 in one word. Adding 2²³ leaves the rounded integer in a float's low bits. */
export function packPair(low: Float, high: Float): Int {
  const bits = (value: Float): Int =>
    value
      .mul(0xffff)
      .add(2 ** 23)
      .bits();
  return bits(low).and(0xffff).or(bits(high).shiftLeft(16));
}

/** Where each part of a draw record starts, in words. */
export const drawRecord = { centerAndRoll: 0, size: 4, color: 6, words: 8 };

export function drawValues(stack: BoundStack, state: ParticleState): Node[] {
  const lag = parameters.float(slot.lag);
  const { position, size, rotation, color } = present(stack, state, lag);
  // One born after the drawn moment stays hidden, except that `emit` shows at once.
  const age = state.get(attributes.age);
  const shown = age
    .less(lag.mul(parameters.float(slot.speed)))
    .and(age.greater(0))
    .select(float(0), float(1));
  const [red, green, blue, alpha] = color.parts;
  const values = [
    position,
    rotation.z,
    size.x.mul(shown),
    size.y.mul(shown),
    packPair(red, green),
    packPair(blue, alpha),
  ];
  return values.flatMap((value) => value.nodes());
}
