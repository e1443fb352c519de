/** How `amount` runs over time. */
import { evaluateCurve } from '../../fields/curves';
import type { Dissolve } from '../../stack/mesh-dissolve';

export function amountAt({ amount, duration }: Dissolve, seconds: number, random: number): number {
  const value = evaluateCurve(amount, seconds / duration, random);
  // A curve's arithmetic may stop a hair short of its last key, and the ends must be exact.
  return value < 1e-6 ? 0 : value > 1 - 1e-6 ? 1 : value;
}
