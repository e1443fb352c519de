import type { Say } from '../../base/report';
import type { BabylonSystem, Factors } from './babylon-file';
import { factorKeys, isRange, type Keys, mapKeys, ordered, withEarlyStart } from './keys';

/** A system's modules, as a `.vfx` file spells them. */
export type Settings = Record<string, unknown>;

/** Babylon counts time in frames, and scales them to this rate. */
export const framesPerSecond = 60;
const usualUpdateSpeed = 0.01;

/** One of Babylon's systems, with the ways to read it that every part of the conversion shares. */
export class Source {
  /** Babylon's units of time in a second. Its lifetimes, rates, speeds and forces are all in those units. */
  readonly pace: number;
  readonly isGpu: boolean;

  constructor(
    readonly system: BabylonSystem,
    readonly say: Say,
  ) {
    this.pace = (system.updateSpeed || usualUpdateSpeed) * framesPerSecond;
    this.isGpu = system.activeParticleCount !== undefined;
  }

  /** As a particle meets them. None for a gradient that is not in use. */
  played(keys: Keys): Keys | undefined {
    if (keys.length === 0) return undefined;
    if (!this.isGpu && keys.filter(isRange).length > 1)
      this.say(
        'approximated',
        "A particle keeps one place in a gradient's random range. Babylon draws anew at each key.",
      );
    return ordered(this.isGpu ? keys : withEarlyStart(keys), this.say);
  }

  overLife(factors: Factors): Keys | undefined {
    return this.played(factorKeys(factors));
  }

  /** For the gradients that run over `targetStopDuration`, and of which Babylon draws one value for all particles. */
  overDuration(factors: Factors): Keys | undefined {
    if (factors.length > 0 && this.system.targetStopDuration === 0)
      return void this.say('left out', 'A gradient over the duration, since the system has no targetStopDuration.');
    const keys = factorKeys(factors);
    if (keys.some(isRange))
      this.say('approximated', 'A rate or a start size that is drawn for each play has the middle of its range.');
    const middles = keys.map(({ time, low, high }) => ({ time, low: [(low[0] + high[0]) / 2] }));
    return this.played(middles.map((key) => ({ ...key, high: key.low })));
  }

  atLeastZero(keys: Keys, what: string): Keys {
    return mapKeys(keys, (value) =>
      value < 0 ? (this.say('approximated', `A negative ${what} has become 0.`), 0) : value,
    );
  }
}
