import type { Bounds } from '../../../modules/fields/fields';
import { drag } from '../../ui/drag';
import { paceOf } from '../../ui/keys';
import { clamp, roundTo } from '../../ui/numbers';

export interface NumberRules extends Bounds {
  readonly kind?: string;
  readonly unit?: string;
}

/** The change for one pixel or one press of an arrow key: about a hundredth of the value. */
export function stepFor(value: number, { min, max, kind, unit }: NumberRules): number {
  if (max - min <= 1) return value > 0 && value < 0.05 ? 0.001 : 0.005;
  const least = kind === 'integer' ? 0.2 : unit === '°' ? 0.5 : 0.01;
  return Math.max(least, Math.abs(value) / 100);
}

export function nudged(value: number, change: number, step: number, rules: NumberRules): number {
  return clamp(roundTo(value + change, rules.kind === 'integer' ? 1 : step), rules.min, rules.max);
}

/** Drags numbers sideways together; with Shift ten times as fast, and with Alt a tenth. */
export function scrub(
  press: PointerEvent,
  starts: readonly number[],
  rules: NumberRules,
  change: (values: number[]) => void,
): void {
  const [lowest, highest] = [Math.min(...starts), Math.max(...starts)];
  const step = stepFor(Math.max(-lowest, highest), rules);
  let offset = 0;
  let finest = step;
  drag(press, (event, dx) => {
    const pace = step * paceOf(event);
    finest = Math.min(finest, pace);
    offset = clamp(offset + dx * pace, rules.min - highest, rules.max - lowest);
    change(starts.map((start) => nudged(start, offset, finest, rules)));
  });
}
