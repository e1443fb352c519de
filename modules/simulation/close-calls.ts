/** The part of a handover that only systems with repeated bursts need. */
import type { System } from '../format/effect';
import { tolerance } from './plan/schedule';
import { systemRows } from './rows';
import { clock, clockOf } from './scheduler';
import type { SystemState } from './system-state';

/** Negative during the delay, and past the duration after the end. */
function timeInLoop({ row }: SystemState): number {
  const { numbers } = systemRows;
  return numbers[row + clock.loopTime] - numbers[row + clock.delay] + numbers[row + clock.overrun];
}

/** Seconds from a time in the loop to the nearest burst, negative for one before it. */
function toNearestBurst({ main: { duration, loop }, emission: { bursts } }: System, loopTime: number): number {
  const within = loop ? loopTime - duration * Math.floor(loopTime / duration) : loopTime;
  let nearest = Infinity;
  for (let i = 0; i < bursts.length; i++) {
    const { time, cycleCount, repeatInterval } = bursts[i];
    const cycles = Math.min(cycleCount || Infinity, Math.ceil((duration - tolerance - time) / repeatInterval));
    for (let lap = loop ? -1 : 0; cycles > 0 && lap <= (loop ? 1 : 0); lap++) {
      const toFirst = time + lap * duration - within;
      const cycle = Math.min(Math.max(Math.round(-toFirst / repeatInterval), 0), cycles - 1);
      const away = toFirst + cycle * repeatInterval;
      if (Math.abs(away) < Math.abs(nearest)) nearest = away;
    }
  }
  return nearest;
}

/** `slack` is the column that it writes. */
export function settleCloseCall(state: SystemState, slack: number): void {
  const { system, isSubEmitter, schedule } = state.plan;
  const { main, emission } = system;
  const { life } = schedule;
  const stepSeconds = clockOf(state, clock.stepSeconds);
  const now = timeInLoop(state);
  // An age gains a rounding error at each step, unless the speed is a short binary fraction.
  const roundings = Number.isInteger(main.simulationSpeed * 64) ? 32 : 32 + life / stepSeconds;
  const error = life * Math.min(roundings * 2 ** -24, 0.01);
  if (isSubEmitter) {
    // Each parent has a clock of its own, on which a burst at the very end of a step comes in the next.
    state.showsUnborn = life > error && Math.abs(toNearestBurst(system, emission.bursts[0].time + life)) <= error;
    if (state.showsUnborn) systemRows.numbers[state.row + slack] = error;
    return;
  }
  const away = toNearestBurst(system, now);
  state.quietSteps = Math.min((Math.abs(away) - error) / stepSeconds - 1, 1e9) | 0;
  if (state.quietSteps > 0) return;
  if (Math.abs(away) < error && Math.abs(toNearestBurst(system, now + away - life)) < error)
    systemRows.numbers[state.row + slack] = away < -tolerance ? -error - away : error - away;
  const middle = now - stepSeconds / 2;
  const fired = toNearestBurst(system, middle);
  state.showsUnborn =
    Math.abs(fired) <= stepSeconds / 2 && Math.abs(toNearestBurst(system, middle + fired - life)) < stepSeconds;
}
