import { lifetimeOf } from '../../compiler/forecast/lifetime';
import type { MinMaxCurve } from '../../fields/values';
import type { System } from '../../format/effect';

/** Seconds, or births. Sums of steps miss a round number by far less than this. */
export const tolerance = 1e-9;

/** What a clock reads of a system, in one small object. */
export interface Schedule extends Pick<System['main'], 'duration' | 'loop' | 'startDelay'> {
  readonly speed: number;
  /** These are 0 or empty while Emission is off. */
  readonly rateOverTime: MinMaxCurve;
  readonly rateOverDistance: MinMaxCurve;
  readonly bursts: System['emission']['bursts'];
  /** The times in a loop after which no burst comes, and after which nothing more is born in the play. */
  readonly lastBurst: number;
  readonly lastBirth: number;
  /** Whether one of its bursts can follow another. */
  readonly repeatsBursts: boolean;
  /** The longest, if so. */
  readonly life: number;
}

const noEmission = { rateOverTime: 0, rateOverDistance: 0, bursts: [] as Schedule['bursts'] };

export const hearsSignals = ({ main }: System): boolean => !!(main.startOn || main.stopOn);

export function repeatsBursts({ main, emission }: System): boolean {
  return emission.bursts.some(({ cycleCount }, i) => i > 0 || main.loop || cycleCount !== 1);
}

export function scheduleOf(system: System): Schedule {
  const { main, emission } = system;
  const { duration, loop, startDelay, simulationSpeed: speed } = main;
  const { rateOverTime, rateOverDistance, bursts } = emission.enabled ? emission : noEmission;
  const lastBurst = bursts.reduce(
    (last, { time, cycleCount, repeatInterval }) =>
      Math.max(last, cycleCount === 0 ? Infinity : time + (cycleCount - 1) * repeatInterval + tolerance),
    -Infinity,
  );
  const lastBirth = emission.enabled && (loop || rateOverTime !== 0 || rateOverDistance !== 0) ? Infinity : lastBurst;
  return {
    duration,
    loop,
    startDelay,
    speed,
    rateOverTime,
    rateOverDistance,
    bursts,
    lastBurst,
    lastBirth,
    repeatsBursts: repeatsBursts(system),
    life: repeatsBursts(system) ? lifetimeOf(system).seconds : 0,
  };
}
