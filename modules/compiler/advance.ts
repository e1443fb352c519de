/** One step of one particle: it ages, the modules change its velocity, it moves, and then it meets what is in its way. */
import { saturate } from '../../shaders/language/math';
import { bool, type Bool, type Float, float } from '../../shaders/language/scalars';
import { splat } from '../../shaders/language/vectors';
import { flagOf, hitPosition, hitShare } from '../stack/events';
import { type Particle, totalVelocity } from '../stack/module';
import * as attributes from '../stack/attributes';
import type { ParticleState } from '../stack/attributes';
import { type BoundStack, randomOf } from './bound-stack';
import { lookAt, timeAt } from './moment';
import { parameters, slot } from '../stack/slots';
import { endPosition, endShare, moveLength, moveStart, StepEvents } from './step-events';

/** A lifetime such as 0.3 s can round to just over its 18 steps; it must not last a 19th. */
const lifetimeTolerance = 1 - 2 ** -21;

export interface Advanced {
  readonly alive: Bool;
  readonly events: StepEvents;
  /** The time that passed, in steps. A hit can add more than this to the age. */
  readonly steps: Float;
}

/** Advances by a share of the step: all of it, or what is left after a birth. */
export function advance(stack: BoundStack, state: ParticleState, share: Float): Advanced {
  const [ageBefore, lifetime] = [state.get(attributes.age), state.get(attributes.lifetime)];
  const steps = share.mul(parameters.float(slot.speed));
  const older = ageBefore.add(steps);
  const step = steps.mul(parameters.float(slot.stepSeconds));
  const isRing = stack.blueprint.system.main.ringBufferMode !== 'disabled';
  const survives = (age: Float): Bool => (isRing ? bool(true) : age.less(lifetime.mul(lifetimeTolerance)));
  const from = state.get(attributes.position);
  const particle: Particle = {
    position: from,
    velocity: state.get(attributes.velocity),
    animatedVelocity: splat(0),
    speedModifier: float(1),
    spin: state.get(attributes.startSpin),
    alive: survives(older),
    lifeLost: float(0),
  };
  const events = new StepEvents();
  const start = stack.spaces.at(float(1).sub(share)).pointToWorld(from);
  const runStage = (stage: 'update' | 'constrain' | 'afterMove'): void =>
    stack.forEach(state, timeAt(stack, state, older), (module, inputs, context, name) =>
      module[stage]?.(inputs, {
        ...context,
        ...{ particle, step, start, events, leavesEmitter: stack.leavesEmitter },
        startVelocity: state.get(attributes.velocity),
        emitterVelocity: stack.blueprint.isSubEmitter ? undefined : parameters.load(splat(0), slot.emitterVelocity),
        randomThisStep: (stream) => randomOf(state, `${name}.${stream}`, older.bits()),
        diameter: () => lookAt(stack, state, older).size.largest(),
      }),
    );

  runStage('update');
  runStage('constrain');
  const plainMove = (): typeof from => totalVelocity(particle).mul(particle.speedModifier.mul(step));
  const unobstructed = (particle.position = from.add(plainMove()));
  runStage('afterMove');

  const age = older.add(particle.lifeLost.mul(lifetime));
  const alive = age.node === older.node ? particle.alive : particle.alive.and(survives(age));
  state.set(attributes.age, age);
  state.set(attributes.position, particle.position);
  state.set(attributes.velocity, particle.velocity);
  state.set(attributes.animatedVelocity, particle.animatedVelocity);
  state.set(attributes.extraSpeedShare, particle.speedModifier.sub(1));
  state.set(attributes.spin, particle.spin);
  state.set(attributes.rotation, state.get(attributes.rotation).add(particle.spin.mul(step)));
  if (particle.position !== unobstructed) state.set(attributes.bend, particle.position.sub(from).sub(plainMove()));

  // It ends when its time runs out, or at the hit that kills it, or else with the step.
  const lasted = survives(older).select(float(1), saturate(lifetime.sub(ageBefore).div(steps.max(1e-9))));
  const isKilledByHit = events.has(flagOf('collision')).and(alive.not());
  events.signal('death', alive.not());
  events.set(moveStart, start);
  events.set(moveLength, share);
  events.set(endShare, isKilledByHit.select(events.get(hitShare), lasted));
  events.set(
    endPosition,
    isKilledByHit.select(events.get(hitPosition), start.lerp(stack.spaces.pointToWorld(particle.position), lasted)),
  );
  return { alive, events, steps };
}
