/** Where a birth comes from: a run that the host scheduled, or a request from a parent particle. */
import { type Address, Struct, entriesIn, itemIndex, lookup } from '../../shaders/language/kernel';
import { saturate } from '../../shaders/language/math';
import { type Float, float, type Int, int } from '../../shaders/language/scalars';
import { broadcast, type Vec3, vec4 } from '../../shaders/language/vectors';
import { birthLookups, parameters, run, slot } from '../stack/slots';

const inheritance = new Struct({
  color: vec4(broadcast(1), 1),
  size: broadcast(1),
  rotation: broadcast(0),
  lifetime: float(1),
});
export type Inheritance = typeof inheritance;

/** After word 0, which holds the count and then the first birth. Times are shares of the step; space is the world. */
export const request = new Struct({
  /** Births take ids from here on. */
  idLow: int(0),
  idHigh: int(0),
  /** The first births come at one moment, and the rest follow each other. */
  burstCount: float(0),
  burstMoment: float(0),
  flowCount: float(0),
  flowMoment: float(0),
  flowSpacing: float(0),
  loopPhase: float(0),
  /** Where the parent would be at the end of the step, and its move over a whole step. */
  position: broadcast(0),
  move: broadcast(0),
  velocity: broadcast(0),
  inheritance,
});
export const requestWords = 4 * Math.ceil((1 + request.nodes().length) / 4);

export interface Origin {
  readonly idLow: Int;
  readonly idHigh: Int;
  readonly fraction: Float;
  readonly loopPhase: Float;
  readonly placeInBurst: Float;
  readonly burstSize: Float;
  readonly emitterVelocity: Vec3;
  readonly parent?: { readonly position: Vec3; readonly inheritance: Inheritance };
}

/** The record that this birth falls in, by the first birth in each one's word 0, and its place there. */
function findRecord(first: Address, count: Int, words: number): [Address, Int] {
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

export function requestedOrigin(): Origin {
  const [record, index] = findRecord(lookup(birthLookups.requests), entriesIn(birthLookups.requests), requestWords);
  const asked = record.load(request, 1).parts;
  const placeInFlow = index.toFloat().sub(asked.burstCount);
  const isBurst = placeInFlow.less(0);
  const fraction = saturate(
    isBurst.select(asked.burstMoment, placeInFlow.mul(asked.flowSpacing).add(asked.flowMoment)),
  );
  return {
    idLow: asked.idLow.add(index),
    idHigh: asked.idHigh,
    fraction,
    loopPhase: asked.loopPhase,
    placeInBurst: isBurst.select(index.toFloat(), placeInFlow),
    burstSize: isBurst.select(asked.burstCount, asked.flowCount),
    emitterVelocity: asked.velocity,
    parent: { position: asked.position.add(asked.move.mul(fraction.sub(1))), inheritance: asked.inheritance },
  };
}
