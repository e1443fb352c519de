/** A particle at a moment up to one step behind its state, in simulation space. */
import { fract, lerp, saturate } from '../../shaders/language/math';
import { type Float, float } from '../../shaders/language/scalars';
import type { Vec3 } from '../../shaders/language/vectors';
import { gradientMode } from '../fields/values';
import type { Look } from '../stack/look';
import * as attributes from '../stack/attributes';
import type { ParticleState } from '../stack/attributes';
import type { BoundStack, Time } from './bound-stack';
import { parameters, slot } from '../stack/slots';

export interface ParticleMoment {
  readonly time: Time;
  readonly position: Vec3;
  /** The total velocity. */
  readonly velocity: Vec3;
  readonly rotation: Vec3;
  /** Its size is scaled by the emitter's. */
  readonly look: Look;
}

/** `age` is in steps, and so is how far that lies `behind` the system's clock. */
export function timeAt(
  stack: BoundStack,
  state: ParticleState,
  age: Float,
  behind = state.get(attributes.age).sub(age),
): Time {
  const loopPhase = parameters.float(slot.loopPhase);
  const share = age.div(state.get(attributes.lifetime).max(1e-9));
  const { ringBufferMode, ringBufferLoopRange: range } = stack.inputsOf('main', state, { life: share, loopPhase })!;
  if (ringBufferMode !== 'loopUntilReplaced') return { life: saturate(share), loopPhase, steps: age, behind };
  const [from, to] = [range.min.min(range.max), range.min.max(range.max)];
  const looped = lerp(from, to, fract(share.sub(from).div(to.sub(from).max(1e-6))));
  return { life: share.greater(to).select(looped, share), loopPhase, steps: age, behind };
}

/** `leftOut` names modules whose looks come later. */
export function lookAt(stack: BoundStack, state: ParticleState, age: Float, leftOut: readonly string[] = []): Look {
  const startColor = state.get(attributes.startColor);
  const look: Look = { size: state.get(attributes.startSize), color: startColor };
  const speed = stack.spaces.speedOf(attributes.velocityOf(state));
  const seconds = age.mul(parameters.float(slot.stepSeconds));
  stack.forEach('look', state, timeAt(stack, state, age), (module, inputs, context, name) => {
    if (!leftOut.includes(name)) module.look!(inputs, { look, speed, age: seconds, ...context });
  });
  const size = look.size.max(0).mul(stack.spaces.emitter.scale.abs());
  // Only the rounding of a gradient can take a colour out of range.
  const isPlain =
    look.color === startColor && ['color', 'twoColors'].includes(gradientMode(stack.blueprint.system.main.startColor));
  return { ...look, size, color: leftOut.length > 0 && isPlain ? look.color : look.color.map(saturate) };
}

/** `lag` is in steps of the effect. */
export function momentOf(
  stack: BoundStack,
  state: ParticleState,
  lag: Float = float(0),
  leftOut?: readonly string[],
): ParticleMoment {
  const steps = lag.mul(parameters.float(slot.speed)).min(state.get(attributes.age));
  const age = state.get(attributes.age).sub(steps);
  const seconds = steps.mul(parameters.float(slot.stepSeconds));
  const velocity = state.get(attributes.velocity).add(state.get(attributes.animatedVelocity));
  const retraced = velocity
    .mul(state.get(attributes.extraSpeedShare).add(1).mul(seconds))
    .add(state.get(attributes.bend).mul(lag));
  return {
    time: timeAt(stack, state, age),
    position: state.get(attributes.position).sub(retraced),
    velocity: attributes.velocityOf(state),
    rotation: state.get(attributes.rotation).sub(state.get(attributes.spin).mul(seconds)),
    look: lookAt(stack, state, age, leftOut),
  };
}
