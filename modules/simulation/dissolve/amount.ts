/** How `amount` runs over time. */
import { evaluateCurve } from '../../fields/curves';
import type { Dissolve } from '../../stack/mesh-dissolve';
import type { HostMoment } from '../../fields/formula';

export function amountAt({ amount, duration }: Dissolve, seconds: number, random: number, moment?: HostMoment): number {
  const value = evaluateCurve(amount, seconds / duration, random, moment);
  // A curve's arithmetic may stop a hair short of its last key, and the ends must be exact.
  return value < 1e-6 ? 0 : value > 1 - 1e-6 ? 1 : value;
}
