/** What a hundred instances cost at once. It has no budget, since few effects are meant to be played so. */
import type { Effect } from '../../format/effect';
import { decimalText, bytesText, type Measure, wholeText } from './budgets';
import { runsOnCpu } from './counts';
import type { Measurement } from './measurement';
import { type Obstacle, obstaclesOf } from './obstacles';
import { sharingOf } from './sharing';

export const hundred = 100;

export interface HundredCost {
  readonly particles: number;
  readonly drawCalls: number;
  readonly bufferBytes: number;
  /** Absent for an effect with GPU systems, whose time the CPU cannot tell. */
  readonly frameMilliseconds?: number;
}

export interface HundredVerdict {
  readonly cost: HundredCost;
  /** How the figures were found. */
  readonly note: string;
  readonly obstacles: readonly Obstacle[];
}

export const hundredMeasures = Object.entries({
  particles: { title: 'Particles', help: 'With every instance at its peak.', text: wholeText },
  drawCalls: {
    title: 'Draw calls',
    help: 'Side by side, with meshes, and without the passes that a scene has once.',
    text: wholeText,
  },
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

/** Those that all instances share are needed once, and the rest grow with their number. */
function drawsOf(effect: Effect, { instances, draws }: Measurement['played']): number {
  if (instances === hundred) return draws;
  const unshared = Math.max(draws - sharingOf(effect, instances).fewestDraws, 0);
  return sharingOf(effect, hundred).fewestDraws + Math.round((unshared * hundred) / instances);
}

export function hundredOf(effect: Effect, measurement: Measurement): HundredVerdict {
  const { cost, played, meshDrawCalls } = measurement;
  const { instances, particles, bytes, milliseconds } = played;
  const factor = hundred / instances;
  const isTimed = runsOnCpu(effect).every(Boolean);
  const how = factor > 1 ? `Scaled up from ${instances} instance${instances > 1 ? 's' : ''} with` : 'Measured with';
  const drawCalls = drawsOf(effect, played) + hundred * meshDrawCalls;
  const notes = [
    `${how} ${wholeText(particles)} particles, on this machine’s CPU.`,
    ...(isTimed ? [] : ['GPU systems are not timed.']),
    ...(drawCalls < cost.drawCalls ? ['Passes add a few calls to the whole scene.'] : []),
  ];
  return {
    cost: {
      particles: hundred * cost.particles,
      drawCalls,
      bufferBytes: Math.round(factor * bytes),
      frameMilliseconds: isTimed ? factor * milliseconds : undefined,
    },
    note: notes.join(' '),
    obstacles: obstaclesOf(effect, measurement),
  };
}
