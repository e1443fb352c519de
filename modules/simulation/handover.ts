/**
 * Where the particles of one burst end just as another burst begins, as for a held glow, they must do so in the same step.
 * Births are timed on the host in doubles, and deaths in kernels in floats, so the host settles the close calls.
 */
import type { System } from '../format/effect';
import { lifetimeOf } from '../compiler/forecast/lifetime';
import { type Scheduler, tolerance } from './scheduler';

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

/** Whether one of its bursts can follow another. */
export function repeatsBursts({ main, emission: { bursts } }: System): boolean {
  return bursts.length > 1 || (bursts.length === 1 && (main.loop || bursts[0].cycleCount !== 1));
}

export class Handover {
  /** Seconds by which lives are longer in this step, or shorter if negative. */
  slack = 0;
  /** This step's newborns replace particles that are gone from the state, so they are drawn from its start. */
  replaces = false;
  /** No burst is near for this many more steps. */
  private quietSteps = 0;

  /** For when the clock jumps, or changes its pace. */
  wake(): void {
    this.quietSteps = 0;
  }

  reset(): void {
    this.slack = this.quietSteps = 0;
    this.replaces = false;
  }

  /** After the scheduler's step. */
  update(system: System, scheduler: Scheduler, isSubEmitter: boolean): void {
    this.slack = 0;
    this.replaces = false;
    if (this.quietSteps > 0) return void this.quietSteps--;
    if (!(scheduler.emitting || isSubEmitter || scheduler.hasJustEnded)) return;
    const { main, emission } = system;
    const { stepSeconds, timeInLoop } = scheduler;
    const life = lifetimeOf(system).seconds;
    // An age gains a rounding error at each step, unless the speed is a short binary fraction.
    const roundings = Number.isInteger(main.simulationSpeed * 64) ? 32 : 32 + life / stepSeconds;
    const error = life * Math.min(roundings * 2 ** -24, 0.01);
    if (isSubEmitter) {
      // Each parent has a clock of its own, on which a burst at the very end of a step comes in the next.
      this.replaces = life > error && Math.abs(toNearestBurst(system, emission.bursts[0].time + life)) <= error;
      if (this.replaces) this.slack = error;
      return;
    }
    const away = toNearestBurst(system, timeInLoop);
    this.quietSteps = Math.min((Math.abs(away) - error) / stepSeconds - 1, 1e9) | 0;
    if (this.quietSteps > 0) return;
    if (Math.abs(away) < error && Math.abs(toNearestBurst(system, timeInLoop + away - life)) < error)
      this.slack = away < -tolerance ? -error - away : error - away;
    const middle = timeInLoop - stepSeconds / 2;
    const fired = toNearestBurst(system, middle);
    this.replaces =
      Math.abs(fired) <= stepSeconds / 2 && Math.abs(toNearestBurst(system, middle + fired - life)) < stepSeconds;
  }
}
