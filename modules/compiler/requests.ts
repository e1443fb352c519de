/** What a parent particle asks of a sub-emitter. */
import { Struct, entriesIn, lookup } from '../../shaders/language/kernel';
import { saturate } from '../../shaders/language/math';
import { float, int } from '../../shaders/language/scalars';
import { broadcast, vec4 } from '../../shaders/language/vectors';
import { birthLookups } from '../stack/slots';
import { findRecord, type Inheritance, type Origin } from './origins';

const inheritance: Inheritance = new Struct({
  color: vec4(broadcast(1), 1),
  size: broadcast(1),
  rotation: broadcast(0),
  lifetime: float(1),
});

/** After word 0, which holds the count and then the first birth. Times are shares of the step; space is the world. */
export const request = new Struct({
  /** Births take ids from here on. */
  idLow: int(0),
  idHigh: int(0),
  /** Tells this parent from every other. */
  parentKey: int(0),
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
    parent: {
      key: asked.parentKey,
      position: asked.position.add(asked.move.mul(fraction.sub(1))),
      inheritance: asked.inheritance,
    },
  };
}
