/** Turns drags and arrow keys on the timeline into seconds. */
import { drag } from '../ui/drag';
import { takeArrow } from '../ui/keys';
import { roundTo } from '../ui/numbers';

/** For `left` and `width`. */
export function across(seconds: number, length: number): string {
  return `${(100 * seconds) / length}%`;
}

/** Calls `move` with the seconds since the press. `lane` is as wide as `length` seconds. */
export function dragSeconds(
  press: PointerEvent,
  lane: Element,
  length: number,
  move: (seconds: number) => void,
  click?: () => void,
): void {
  press.stopPropagation();
  const perPixel = length / lane.getBoundingClientRect().width;
  drag(press, ({ clientX }) => move(roundTo((clientX - press.clientX) * perPixel, Math.max(perPixel, 0.001))), {
    end: (how) => how === 'clicked' && click?.(),
  });
}

/** An arrow is 0.1 s. As on a number's label, Shift is ten times as much, and Alt a tenth. */
export function nudgeSeconds(event: KeyboardEvent, move: (seconds: number) => void): void {
  const steps = takeArrow(event)?.x;
  if (steps) move(roundTo(0.1 * steps, 0.01));
}
