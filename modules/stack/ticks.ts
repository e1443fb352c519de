/** What happens again and again, such as the hits of a resting particle, happens once a tick, whatever the step. */
import type { Float } from '../../shaders/language/scalars';
import { parameters, slot } from './slots';

/** Of the system's own time. A tick is the default step. */
export const ticksPerSecond = 60;

export const ticksPerStep = parameters.float(slot.ticksPerStep);

/** A step that was typed as 0.01667 is one tick too. */
export const isOneTick = (seconds: number): boolean => Math.abs(seconds * ticksPerSecond - 1) < 1e-3;

/** How many ticks began within a span, of so many ticks, that ends with the step. */
export function ticksWithin(span: Float): Float {
  return parameters.float(slot.tickPhase).sub(span).floor().abs();
}
