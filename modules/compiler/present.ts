/** A particle as it is drawn: in world space, at a moment up to one step behind its state. */
import { type Bool, type Float, float } from '../../shaders/language/scalars';
import { broadcast, type Vec3, vec4 } from '../../shaders/language/vectors';
import type { Look } from '../stack/look';
import * as attributes from '../stack/attributes';
import type { ColumnLayout, ParticleState } from '../stack/attributes';
import { type BoundStack, randomOf, type Time } from './bound-stack';
import { momentOf } from './moment';
import { parameters, slot } from '../stack/slots';

export interface Presented extends Look {
  position: Vec3;
  velocity: Vec3;
  /** The velocity, or if it has stopped, the last that it had. */
  heading: Vec3;
  rotation: Vec3;
  /** Born after the drawn moment. One from `emit` shows at once. */
  unborn: Bool;
  time: Time;
  /** For the renderer's own choices. */
  random(stream: string): Float;
}

export const instanceTint = parameters.load(vec4(broadcast(0), 0), slot.tint);
export const instanceScale = parameters.float(slot.scale);

export const origin = parameters.load(broadcast(0), slot.origin);

/** Its position is measured from the origin. */
export function present(stack: BoundStack, state: ParticleState, lag: Float, leftOut?: readonly string[]): Presented {
  const { position, velocity, rotation, look, time } = momentOf(stack, state, lag, leftOut);
  const age = state.get(attributes.age);
  const { light } = look;
  const kept = state.get(attributes.heading);
  const heading = stack.keepsHeading ? kept.dot(kept).greater(0).select(kept, velocity) : velocity;
  const hiddenBelow = parameters
    .int(slot.showsUnborn)
    .greater(0)
    .select(float(0), lag.mul(parameters.float(slot.speed)));
  return {
    ...look,
    color: look.color.mul(instanceTint),
    light: light && {
      ...light,
      color: light.color.mul(instanceTint.xyz),
      intensity: light.intensity.mul(instanceTint.w),
      range: light.range.mul(instanceScale),
    },
    position: stack.spaces.pointToWorld(position),
    velocity: stack.spaces.vectorToWorld(velocity),
    heading: stack.spaces.vectorToWorld(heading),
    rotation,
    unborn: age.less(hiddenBelow).and(age.greater(0)),
    time,
    random: (stream) => randomOf(state, `renderer.${stream}`),
  };
}

/** The particle in the source stream, at the moment of the frame. */
export function presentNow(
  { stack, layout }: { stack: BoundStack; layout: ColumnLayout },
  leftOut?: readonly string[],
): Presented {
  const particle = present(stack, layout.load(), parameters.float(slot.lag), leftOut);
  return { ...particle, position: particle.position.add(origin) };
}
