/** Particles as plain objects, for the command line, comparisons and tests. */
import type { Rgba, Vector3 } from '../../fields/values';
import type { Node } from '../../kernel/graph';
import { float } from '../../kernel/scalars';
import { age, idHigh, idLow, lifetime, type ParticleState } from './attributes';
import type { BoundStack } from './bound-stack';
import { present } from './present';
import { parameters, slot } from './slots';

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
}

export const inspectWords = 20;

export function inspectValues(stack: BoundStack, state: ParticleState): Node[] {
  const { position, velocity, size, rotation, color } = present(stack, state, float(0));
  const [seconds, lifeSeconds] = [age, lifetime].map((steps) =>
    state.get(steps).mul(parameters.float(slot.stepSeconds)),
  );
  const values = [state.get(idLow), state.get(idHigh), seconds, lifeSeconds, position, velocity, size, rotation, color];
  return values.flatMap((value) => value.nodes());
}

export function decodeParticles(words: Int32Array): ParticleSnapshot[] {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  // Adding 0 turns −0 into 0.
  const vector = (at: number): Vector3 => [floats[at] + 0, floats[at + 1] + 0, floats[at + 2] + 0];
  return Array.from({ length: words.length / inspectWords }, (_, i): ParticleSnapshot => {
    const at = i * inspectWords;
    return {
      id: words[at + 1] * 2 ** 32 + (words[at] >>> 0),
      age: floats[at + 2],
      lifetime: floats[at + 3],
      position: vector(at + 4),
      velocity: vector(at + 7),
      size: vector(at + 10),
      rotation: vector(at + 13),
      color: [...vector(at + 16), floats[at + 19] + 0],
    };
  }).sort((a, b) => a.id - b.id);
}
