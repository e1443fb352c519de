/** One step of one particle: it ages, the modules change its velocity, it moves, and then it meets what is in its way. */
import { reciprocal, saturate } from '../../shaders/language/math';
import { bool, type Bool, type Float, float } from '../../shaders/language/scalars';
import { broadcast, type Vec3 } from '../../shaders/language/vectors';
import { flagOf, hitPosition, hitShare } from '../stack/events';
import { type Particle, totalVelocity } from '../stack/module';
import * as attributes from '../stack/attributes';
import type { ParticleState } from '../stack/attributes';
import { type BoundStack, randomOf } from './bound-stack';
import { lookAt, timeAt } from './moment';
import { mirroredTurn } from './orientation';
import { ticksPerSecond, ticksPerStep } from '../stack/ticks';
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

/** The salt is the age, or where a tick has several steps, the tick. */
export function randomThisTick(state: ParticleState, stream: string, age: Float): Float {
  const tick = age.mul(parameters.float(slot.stepSeconds).mul(ticksPerSecond)).sub(1e-3).floor();
  const draw = randomOf(state, stream, ticksPerStep.less(1).select(tick, age).bits());
  return draw
    .sub(0.5)
    .mul(reciprocal(ticksPerStep.max(1).sqrt()))
    .add(0.5);
}

/** Rounding leaves a cancelled velocity pointing anywhere, and a fading one ends too short to have a direction. */
function headingAfter(heading: Vec3, velocity: Vec3): Vec3 {
  return velocity.dot(velocity).greater(heading.dot(heading).mul(1e-6).min(1e-8).max(1e-10)).select(velocity, heading);
}

/** Advances by a share of the step: all of it, or what is left after a birth. */
export function advance(stack: BoundStack, state: ParticleState, share: Float): Advanced {
  const [ageBefore, lifetime] = [state.get(attributes.age), state.get(attributes.lifetime)];
  const steps = share.mul(parameters.float(slot.speed));
  const older = ageBefore.add(steps);
  const step = steps.mul(parameters.float(slot.stepSeconds));
  const { isRetimed, meetsMovers, meetsGround } = stack.blueprint;
  const isRing = stack.blueprint.system.main.ringBufferMode !== 'disabled';
  const survives = (age: Float): Bool =>
    isRing ? bool(true) : age.less(lifetime.mul(lifetimeTolerance).add(parameters.float(slot.lifeSlack)));
  const from = state.get(attributes.position);
  const freeFrom = stack.blueprint.system.homing.enabled ? from.sub(state.get(attributes.detour)) : from;
  const particle: Particle = {
    position: freeFrom,
    velocity: state.get(attributes.velocity),
    animatedVelocity: broadcast(0),
    speedModifier: float(1),
    spin: state.get(attributes.startSpin),
    spinSign: float(1),
    rests: bool(false),
    isShoved: bool(false),
    isHoming: bool(false),
    alive: survives(older),
    lifeLost: float(0),
  };
  const events = new StepEvents();
  const start = stack.spaces.at(float(1).sub(share)).pointToWorld(from);
  const freeStart = freeFrom === from ? start : stack.spaces.at(float(1).sub(share)).pointToWorld(freeFrom);
  const carried = stack.spaces.pointToWorld(from).sub(stack.spaces.at(float(0)).pointToWorld(from));
  const time = timeAt(stack, state, older, float(0));
  const runStage = (stage: 'update' | 'constrain' | 'afterMove' | 'bySpeed', speed = float(0)): void =>
    stack.forEach(stage, state, time, (module, inputs, context, name) =>
      module[stage]!(inputs, {
        particle,
        step,
        share,
        speed,
        start,
        freeStart,
        carried,
        events,
        isRetimed,
        meetsMovers,
        meetsGround,
        leavesEmitter: stack.leavesEmitter,
        startVelocity: state.get(attributes.velocity),
        lastVelocity: attributes.velocityOf(state),
        emitterVelocity: stack.blueprint.isSubEmitter ? undefined : parameters.load(broadcast(0), slot.emitterVelocity),
        randomThisTick: (stream) =>
          isRetimed
            ? randomThisTick(state, `${name}.${stream}`, older)
            : randomOf(state, `${name}.${stream}`, older.bits()),
        diameter: () => lookAt(stack, state, older).size.largest(),
        ...context,
      }),
    );

  runStage('update');
  runStage('constrain');
  const plainMove = (): typeof from => totalVelocity(particle).mul(particle.speedModifier.mul(step));
  const isPlaced = particle.position !== freeFrom;
  const unobstructed = (particle.position = particle.position.add(plainMove()));
  const freeVelocity = totalVelocity(particle);
  runStage('afterMove');
  const bend =
    particle.position === unobstructed && !isPlaced ? broadcast(0) : particle.position.sub(from).sub(plainMove());
  const shove = particle.isShoved.select(reciprocal(step), float(0));
  const velocity = totalVelocity(particle).add(bend.mul(shove));
  runStage('bySpeed', stack.spaces.speedOf(particle.rests.select(velocity, freeVelocity)));
  const signedSpin = particle.spin.mul(particle.spinSign);
  const spin = stack.isAimed ? mirroredTurn(stack, signedSpin) : signedSpin;

  const age = older.add(particle.lifeLost.mul(lifetime));
  const alive = age.node === older.node ? particle.alive : particle.alive.and(survives(age));
  state.set(attributes.age, age);
  state.set(attributes.position, particle.position);
  state.set(attributes.velocity, particle.velocity);
  state.set(attributes.animatedVelocity, particle.animatedVelocity);
  state.set(attributes.extraSpeedShare, particle.speedModifier.sub(1));
  state.set(attributes.spin, spin);
  state.set(attributes.rotation, state.get(attributes.rotation).add(spin.mul(step)));
  state.set(attributes.bend, bend);
  state.set(attributes.shove, shove);
  if (stack.keepsHeading) state.set(attributes.heading, headingAfter(state.get(attributes.heading), velocity));

  // It ends when its time runs out, or at the hit that kills it, or else with the step.
  const lasted = survives(older).select(float(1), saturate(lifetime.sub(ageBefore).div(steps.max(1e-9))));
  const isKilledByHit = events.has(flagOf('collision')).and(alive.not());
  events.signal('death', alive.not());
  // With its first step that takes any time, so that those of `emit` count too.
  if (stack.blueprint.system.main.sendBirthMessages)
    events.signal('born', ageBefore.equals(0).and(steps.greater(0).or(alive.not())));
  events.set(moveStart, start);
  events.set(moveLength, share);
  events.set(endShare, isKilledByHit.select(events.get(hitShare), lasted));
  events.set(
    endPosition,
    isKilledByHit.select(events.get(hitPosition), start.lerp(stack.spaces.pointToWorld(particle.position), lasted)),
  );
  return { alive, events, steps };
}
