/** What collisions and triggers tell sub-emitters and games about an event. */
import { float, int } from '../../shaders/language/scalars';
import { broadcast } from '../../shaders/language/vectors';
import { attribute } from './attribute';

/** Of the first hit of the step, in world space. */
export const hitNormal = attribute('hitNormal', broadcast(0));
export const hitCollider = attribute('hitCollider', int(0));
export const triggerCollider = attribute('triggerCollider', int(0));
/** How many events the step stands for: hits, steps inside or outside, and firings of a trigger sub-emitter. */
export const hitTimes = attribute('hitTimes', float(0));
export const stayTimes = attribute('stayTimes', float(0));
export const triggerTimes = attribute('triggerTimes', float(0));
