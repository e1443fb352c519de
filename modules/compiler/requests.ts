/** What a parent particle asks of a sub-emitter. */
import { Struct, entriesIn, lookup } from '../../shaders/language/kernel';
import { saturate } from '../../shaders/language/math';
import { rotate } from '../../shaders/language/rotations';
import { float, int } from '../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, vec4 } from '../../shaders/language/vectors';
import { birthLookups } from '../stack/slots';
import type { BoundStack } from './bound-stack';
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
  /** Of length 1, or 0 for none. */
  aim: broadcast(0),
  inheritance,
});
export const requestWords = 4 * Math.ceil((1 + request.nodes().length) / 4);

/** The shortest turn that takes the emitter's Z to a direction. */
function turnToward({ spaces }: BoundStack, aim: Vec3): (vector: Vec3) => Vec3 {
  const [across, forward] = [vec3(1, 0, 0), vec3(0, 0, 1)].map((axis) => spaces.vector(axis, 'local', 'world').unit());
  const nearness = forward.dot(aim).add(1);
  const turn = nearness.less(1e-6).select(vec4(across, 0), vec4(forward.cross(aim), nearness).unit());
  return (vector) => rotate(turn, vector);
}

export function requestedOrigin(stack: BoundStack): Origin {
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
    turn: stack.blueprint.isAimed ? turnToward(stack, asked.aim) : undefined,
    parent: {
      key: asked.parentKey,
      position: asked.position.add(asked.move.mul(fraction.sub(1))),
      inheritance: asked.inheritance,
    },
  };
}
