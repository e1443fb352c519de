/** What a hundred instances cost at once. It has no budget, since few effects are meant to be played so. */
import type { Effect } from '../../format/effect';
import { decimalText, bytesText, type Measure, wholeText } from './budgets';
import { runsOnCpu } from './counts';
import type { Measurement } from './measurement';

export const hundred = 100;

export interface HundredCost {
  readonly particles: number;
  readonly bufferBytes: number;
  /** Absent for an effect with GPU systems, whose time the CPU cannot tell. */
  readonly frameMilliseconds?: number;
}

export interface HundredVerdict {
  readonly cost: HundredCost;
  /** How memory and time were found. */
  readonly note: string;
}

export const hundredMeasures = Object.entries({
  particles: { title: 'Particles', help: 'With every instance at its peak.', text: wholeText },
  bufferBytes: {
    title: 'Memory',
    help: 'Particles, trails and draw records. Textures are shared.',
    text: bytesText,
  },
  frameMilliseconds: {
    title: 'Frame time',
    help: 'On this machine’s main thread, without uploads or drawing.',
    text: (milliseconds) => `${decimalText(Number(milliseconds.toPrecision(2)))} ms`,
  },
} satisfies Record<keyof HundredCost, Measure>) as [keyof HundredCost, Measure][];

export function hundredOf(effect: Effect, { cost, played }: Measurement): HundredVerdict {
  const { instances, particles, bytes, milliseconds } = played;
  const factor = hundred / instances;
  const isTimed = runsOnCpu(effect).every(Boolean);
  const how = factor > 1 ? `scaled up from ${instances} instance${instances > 1 ? 's' : ''} with` : 'measured with';
  const what = isTimed ? 'Memory and time are' : 'GPU systems are not timed. Memory is';
  return {
    cost: {
      particles: hundred * cost.particles,
      bufferBytes: Math.round(factor * bytes),
      frameMilliseconds: isTimed ? factor * milliseconds : undefined,
    },
    note: `${what} ${how} ${wholeText(particles)} particles, on this machine’s CPU.`,
  };
}
