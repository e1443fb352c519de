/** Where a birth comes from: a run that the host scheduled, or a request from a parent particle. */
import { type Address, type Struct, itemIndex } from '../../shaders/language/kernel';
import { saturate } from '../../shaders/language/math';
import { type Float, type Int, int } from '../../shaders/language/scalars';
import { broadcast, type Vec3, type Vec4 } from '../../shaders/language/vectors';
import { parameters, run, slot } from '../stack/slots';

export type Inheritance = Struct<{ color: Vec4; size: Vec3; rotation: Vec3; lifetime: Float }>;

export interface Origin {
  readonly idLow: Int;
  readonly idHigh: Int;
  readonly fraction: Float;
  readonly loopPhase: Float;
  readonly placeInBurst: Float;
  readonly burstSize: Float;
  readonly emitterVelocity: Vec3;
  readonly parent?: { readonly key: Int; readonly position: Vec3; readonly inheritance: Inheritance };
  /** Turns a vector in the world, as the parent aims. */
  readonly turn?: (vector: Vec3) => Vec3;
}

/** The record that this birth falls in, by the first birth in each one's word 0, and its place there. */
export function findRecord(first: Address, count: Int, words: number): [Address, Int] {
  const found = first.plus(first.recordOfItem(count, words).mul(words));
  return [found, itemIndex().sub(found.int())];
}

export function scheduledOrigin(): Origin {
  const [row, index] = findRecord(parameters.plus(parameters.int(slot.runs)), parameters.int(slot.runCount), run.words);
  const place = index.toFloat();
  return {
    idLow: parameters.int(slot.firstId).add(itemIndex()),
    // Counted ids start again after 2³² births, which spares every particle a column.
    idHigh: int(0),
    fraction: saturate(place.mul(row.float(run.fractionStep)).add(row.float(run.fraction))),
    loopPhase: saturate(place.mul(row.float(run.phaseStep)).add(row.float(run.phase))),
    placeInBurst: place,
    burstSize: row.float(run.count),
    emitterVelocity: parameters.load(broadcast(0), slot.emitterVelocity),
  };
}
