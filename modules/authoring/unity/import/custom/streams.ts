/** What a renderer's vertex streams hand to its shader. */
import { evaluateCurve } from '../../../../fields/curves';
import type { System } from '../../../../format/effect';
import { numberAt, type Raw, textAt } from '../../format/raw';
import { colorAt } from '../../../color-at';
import { Driven } from './driven';

export interface Stream {
  /** Such as `custom1.x`. */
  readonly name: string;
  /** What the artist called it in Custom Data. */
  readonly label: string;
  readonly value: Driven;
  /** Kunai cannot give it to a material, and its value is 0. */
  readonly isMissing?: boolean;
  /** Counts the numbers of the TEXCOORDs: 4 is TEXCOORD1.x. */
  readonly place: number;
}

/** The numbers that each `ParticleSystemVertexStream` adds to the TEXCOORDs, into which they pack with no gap. */
// prettier-ignore
const sizes = [
  0, 0, 0, 0, 2, 2, 2, 2, 1, 1, 3, 1, 1, 2, 3, 1, 3, 1, 3, 3, 1, 1, 1,
  1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 1, 2, 3, 1, 1, 2, 3, 3, 3, 1, 1,
];
const ids = { animFrame: 9, age: 21, stableRandom: 23, custom1: 31, custom2: 35 };

/** None where the renderer has the usual ones. */
function streamIds(renderer: Raw): number[] {
  if (!numberAt(renderer, 'm_UseCustomVertexStreams')) return [];
  return (textAt(renderer, 'm_VertexStreams').slice(0, 128).match(/../g) ?? []).map((byte) => parseInt(byte, 16));
}

function customValue({ customData }: System, particles: Raw, index: 0 | 1, part: number): Driven {
  const stream = (['custom1', 'custom2'] as const)[index];
  const name = `${stream}.${'xyzw'[part]}`;
  const mode = customData.enabled ? customData[`${stream}Mode`] : 'disabled';
  if (mode === 'color') return Driven.named(name, (life) => colorAt(customData[`${stream}Color`], life)[part]);
  if (mode === 'disabled' || part >= numberAt(particles, `CustomDataModule.vectorComponentCount${index}`, 4))
    return Driven.of(0);
  const curve = customData[`${stream}${(['X', 'Y', 'Z', 'W'] as const)[part]}`];
  return typeof curve === 'number' ? Driven.of(curve) : Driven.named(name, (life) => evaluateCurve(curve, life, 0.5));
}

function streamOf(id: number, part: number, system: System, particles: Raw): Omit<Stream, 'place'> | undefined {
  const isAmongFour = (first: number): boolean => id >= first && id < first + 4;
  if (id === ids.age) return { name: 'Age Percent', label: '', value: Driven.named('life', (life) => life) };
  if (isAmongFour(ids.stableRandom))
    return { name: 'Stable Random', label: '', value: Driven.named('random()', () => 0.5) };
  if (id <= ids.animFrame) return undefined;
  if (!isAmongFour(ids.custom1) && !isAmongFour(ids.custom2))
    return { name: `ParticleSystemVertexStream ${id}`, label: '', value: Driven.of(0), isMissing: true };
  const index = id < ids.custom2 ? 0 : 1;
  return {
    name: `custom${index + 1}.${'xyzw'[part]}`,
    label: textAt(particles, `CustomDataModule.vectorLabel${index}_${part}`),
    value: customValue(system, particles, index, part),
  };
}

/** All but the texture coordinates. */
export function readStreams(system: System, particles: Raw, renderer: Raw): Stream[] {
  const numbers = streamIds(renderer).flatMap((id) =>
    Array.from({ length: sizes[id] ?? 0 }, (_, part) => streamOf(id, part, system, particles)),
  );
  return numbers.flatMap((stream, place) => (stream ? { ...stream, place } : []));
}
