/** Particles as plain objects, for the command line, comparisons and tests. */
import { memoized } from '../base/memoized';
import type { Rgba, Vector3 } from '../fields/values';
import { float } from '../../shaders/language/scalars';
import { age, idHigh, idLow, lifetime } from '../stack/attributes';
import { joined, type Listing, listing } from './listing';
import { present } from './present';
import type { Program } from './program';
import { parameters, slot } from '../stack/slots';

/** In world space, unsmoothed, with size and colour as drawn. */
export interface ParticleSnapshot {
  readonly id: number;
  readonly age: number;
  readonly lifetime: number;
  readonly position: Vector3;
  readonly velocity: Vector3;
  readonly size: Vector3;
  readonly rotation: Vector3;
  readonly color: Rgba;
  /** With Texture Sheet Animation: the number of the tile, plus the share of the frame that has run. */
  readonly frame?: number;
  /** With Custom Data. */
  readonly custom1?: readonly [number, number, number, number];
  readonly custom2?: readonly [number, number, number, number];
}

type Inspection = Listing<keyof ParticleSnapshot>;
export type SnapshotLayout = Omit<Inspection, 'kernel'>;

export const inspectionOf = memoized(({ stack, layout }: Program): Inspection => {
  const state = layout.load();
  const { position, velocity, size, rotation, color, tile, custom1, custom2 } = present(stack, state, float(0));
  const stepSeconds = parameters.float(slot.stepSeconds);
  return listing('inspect', {
    id: joined(state.get(idLow), state.get(idHigh)),
    age: state.get(age).mul(stepSeconds),
    lifetime: state.get(lifetime).mul(stepSeconds),
    ...{ position, velocity, size, rotation, color },
    frame: tile?.index.add(tile.fraction),
    ...{ custom1, custom2 },
  });
});

/** By id, and one at a time: as objects, millions would take gigabytes. */
export function* decodeParticles(
  { words: width, parts }: SnapshotLayout,
  words: Int32Array,
  origin: Vector3,
): Generator<ParticleSnapshot> {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const valueAt = (name: keyof ParticleSnapshot, at: number, size: number): number | number[] => {
    if (name === 'id') return words[at + 1] * 2 ** 32 + (words[at] >>> 0);
    // Adding 0 turns −0 into 0.
    if (size === 1) return floats[at] + 0;
    if (name === 'position') return origin.map((part, i) => part + floats[at + i]);
    const vector = [floats[at] + 0, floats[at + 1] + 0, floats[at + 2] + 0];
    return size === 3 ? vector : [...vector, floats[at + 3] + 0];
  };
  const idWord = parts.find(({ name }) => name === 'id')!.words[0];
  const ids = new Float64Array(words.length / width).map((_, i) => valueAt('id', i * width + idWord, 2) as number);
  for (const i of new Uint32Array(ids.length).map((_, i) => i).sort((a, b) => ids[a] - ids[b])) {
    const snapshot: Partial<Record<keyof ParticleSnapshot, unknown>> = {};
    for (const { name, words, size } of parts) snapshot[name] = valueAt(name, i * width + words[0], size);
    yield snapshot as ParticleSnapshot;
  }
}
