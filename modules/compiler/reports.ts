/** Events on their way to a game. */
import type { Vector3 } from '../fields/values';
import { type Kernel, recordOf } from '../../shaders/language/kernel';
import { int } from '../../shaders/language/scalars';
import { flagOf, hitPosition, triggerConditions } from '../stack/events';
import { hitCollider, hitNormal, hitTimes, stayTimes, triggerCollider } from '../stack/hit-details';
import { idHigh, idLow, type ParticleState } from '../stack/attributes';
import type { BoundStack } from './bound-stack';
import { momentOf } from './moment';
import { endPosition, eventFlags, moveStart, reportedMask, type StepEvents } from './step-events';

/** In the order in which they can happen to a particle. */
const reportedKinds = ['birth', 'collision', ...triggerConditions, 'arrival', 'death'] as const;

/** Something that happened to one particle. Vectors are in world space. */
export interface ParticleEvent {
  readonly type: (typeof reportedKinds)[number];
  readonly id: number;
  /** The particle's centre: at its birth, hit or death, or else at the end of the step. */
  readonly position: Vector3;
  /** At the end of the step. */
  readonly velocity: Vector3;
  /** Of the surface, for a collision. */
  readonly normal?: Vector3;
  /**
   * Counts the module's own colliders, then the instance's, and then the scene's. It is −1 for a height field, and
   * where there is none.
   */
  readonly collider: number;
}

export const reportWords = 28;

export function reportKernel(stack: BoundStack, state: ParticleState, events: StepEvents): Kernel {
  const mask = reportedMask(stack.blueprint.system);
  const { position, velocity } = momentOf(stack, state);
  const ints = [
    events.get(eventFlags).and(mask),
    state.get(idLow),
    state.get(idHigh),
    events.get(hitCollider),
    events.get(triggerCollider),
    events.get(hitTimes).toInt(),
    events.get(stayTimes).toInt(),
    int(0),
  ];
  const vectors = [
    stack.spaces.pointToWorld(position),
    stack.spaces.vectorToWorld(velocity),
    events.get(hitPosition),
    events.get(hitNormal),
    events.get(moveStart),
    events.get(endPosition),
  ];
  const values = recordOf(...ints, ...vectors);
  return { name: 'report', appends: [{ mode: 'replace', layout: 'records', when: events.has(mask), values }] };
}

/** The positions in `words` are measured from an origin. */
export function decodeReports(words: Int32Array, [x, y, z]: Vector3): ParticleEvent[] {
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  const vector = (at: number): Vector3 => [floats[at] + 0, floats[at + 1] + 0, floats[at + 2] + 0];
  const point = (at: number): Vector3 => [floats[at] + x, floats[at + 1] + y, floats[at + 2] + z];
  return Array.from({ length: words.length / reportWords }, (_, i) => i * reportWords).flatMap((at) => {
    const common = { id: words[at + 2] * 2 ** 32 + (words[at + 1] >>> 0), velocity: vector(at + 11) };
    return reportedKinds
      .filter((type) => words[at] & flagOf(type === 'birth' ? 'born' : type))
      .flatMap((type) =>
        Array<typeof type>(
          type === 'collision' ? words[at + 5] : type === 'inside' || type === 'outside' ? words[at + 6] : 1,
        ).fill(type),
      )
      .map((type) => {
        if (type === 'collision')
          return { type, ...common, position: point(at + 14), normal: vector(at + 17), collider: words[at + 3] };
        if (type === 'arrival') return { type, ...common, position: point(at + 8), collider: -1 };
        if (type === 'birth' || type === 'death')
          return { type, ...common, position: point(at + (type === 'birth' ? 20 : 23)), collider: -1 };
        return { type, ...common, position: point(at + 8), collider: words[at + 4] };
      });
  });
}
