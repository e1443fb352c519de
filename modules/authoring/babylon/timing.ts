/** When particles are born, how many there may be, and how long they live. */
import { limits } from '../../base/limits';
import { curveOf, factorKeys, type Keys, largest, meanOf, ordered, rangeKeys, tidy } from './keys';
import { numberText } from './script-text';
import { framesPerSecond, type Settings, type Source } from './source';

export interface Timing {
  readonly main: Settings;
  readonly emission: Settings;
  /** In seconds, as are the next two. */
  readonly longestLife: number;
  readonly delay: number;
  /** How long it emits: 0 for a burst, and `Infinity` if it never stops. */
  readonly duration: number;
  /** The most births in a second. */
  readonly rate: number;
  /** All its births, if it stops. */
  readonly births: number;
  readonly capacity: number;
}

const usualDuration = 5;

/** Babylon emits in each frame up to the one in which its sum of steps reaches the target, so rounding counts. */
function framesUntil(target: number, step: number): number {
  if (!(target / step < 1e5)) return Math.ceil(target / step);
  let frames = 0;
  for (let sum = 0; sum < target; sum += step) frames++;
  return frames;
}

function lifetimesOf(source: Source): Keys {
  const { minLifeTime, maxLifeTime, lifeTimeGradients, targetStopDuration } = source.system;
  const gradient = targetStopDuration
    ? ordered(factorKeys(lifeTimeGradients), source.say)
    : source.overDuration(lifeTimeGradients);
  return source.atLeastZero(gradient?.length ? gradient : rangeKeys(minLifeTime, maxLifeTime), 'lifetime');
}

/** Without `emitRateControl`, a GPU system starts each dead particle again, and `emitRate` only adds more of them. */
function refillingRate(source: Source, rate: number, life: number, capacity: number): { expression: string } {
  source.say('approximated', 'On the GPU each dead particle is born again. The rate rises until the system is full.');
  const [start, full, seconds] = [rate, capacity / rate, life].map(numberText);
  return { expression: `${start} * max(1, 0.5 + min(time, ${full}) / ${seconds})` };
}

export function timingOf(source: Source): Timing {
  const { system, pace, say } = source;
  const lifetimes = lifetimesOf(source);
  const rates = source.atLeastZero(
    source.overDuration(system.emitRateGradients) ?? rangeKeys(system.emitRate, system.emitRate),
    'rate',
  );
  const isBurst = system.manualEmitCount > -1;
  const count = Math.min(Math.ceil(Math.max(system.manualEmitCount, 0)), limits.birthsPerStep);
  const capacity = Math.min(Math.floor(system.capacity), system.activeParticleCount ?? Infinity);
  const warmUp = (system.preWarmCycles * system.preWarmStepOffset) / framesPerSecond;
  const stop =
    system.targetStopDuration && framesUntil(system.targetStopDuration, pace / framesPerSecond) / framesPerSecond;
  const loop = !isBurst && !stop;
  const prewarm = loop && warmUp > 0;
  const delay = Math.max(system.startDelay, 0) / 1000;
  const duration = isBurst ? 0 : loop ? Infinity : Math.max(stop - warmUp, 1 / framesPerSecond);
  const [meanRate, meanLife] = [meanOf(rates) * pace, meanOf(lifetimes) / pace];
  const refills = source.isGpu && !system.emitRateControl && !isBurst && meanRate > 0 && meanLife > 0;

  if (isBurst && count === 0)
    say('missing', 'Its manualEmitCount is 0, as it is once a burst has played. Give its burst a count.');
  if (warmUp > 0 && !loop) say('left out', 'Its prewarm, since it does not loop. It starts empty, and stops on time.');
  if (prewarm && delay > 0) say('left out', 'Its start delay, since a system that is prewarmed starts at once.');
  if (system.updateSpeed === 0)
    say('approximated', 'Its updateSpeed is 0, so its Simulation Speed is 0 and it stands still.');
  return {
    main: {
      duration: tidy(prewarm ? Math.max(warmUp, 0.01) : loop ? usualDuration : duration || 1 / framesPerSecond),
      loop,
      prewarm,
      startDelay: tidy(delay),
      startLifetime: curveOf(lifetimes, 1 / pace),
      simulationSpeed: Math.sign(system.updateSpeed),
    },
    emission: isBurst
      ? { rateOverTime: 0, bursts: [{ count: Math.min(count, capacity) }] }
      : { rateOverTime: refills ? refillingRate(source, meanRate, meanLife, capacity) : curveOf(rates, pace) },
    longestLife: largest(lifetimes) / pace,
    delay,
    duration,
    rate: isBurst ? 0 : refills ? capacity / meanLife + meanRate : largest(rates) * pace,
    births: isBurst ? Math.min(count, capacity) : meanRate && meanRate * duration,
    capacity,
  };
}
