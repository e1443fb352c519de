import { cos, sin, turnsPerDegree } from '../../../shaders/language/math';
import { float } from '../../../shaders/language/scalars';
import { vec3 } from '../../../shaders/language/vectors';
import type { Behavior } from '../module';
import type { velocityOverLifetime } from '../velocity-over-lifetime';

/** Seconds. Over no time at all, as at a birth, an orbit's chord is taken over this much and so is its tangent. */
const shortestSpan = 1e-6;

export const behavior: Behavior<typeof velocityOverLifetime.fields> = {
  update(inputs, { particle, step, spaces }) {
    const linear = vec3(inputs.x.overLife(), inputs.y.overLife(), inputs.z.overLife());
    const orbital = vec3(inputs.orbitalX.overLife(), inputs.orbitalY.overLife(), inputs.orbitalZ.overLife());
    const offset = vec3(
      inputs.orbitalOffsetX.overLife(),
      inputs.orbitalOffsetY.overLife(),
      inputs.orbitalOffsetZ.overLife(),
    );
    const arm = spaces.point(particle.position, 'simulation', 'local').sub(offset);

    // The modifier has to turn the arm further: a stretched chord would leave the circle.
    const modifier = inputs.speedModifier.overLife();
    const span = step.mul(modifier).abs().less(shortestSpan).select(float(shortestSpan), step.mul(modifier));
    // Rodrigues' formula in half angles, which keeps its precision for small ones.
    const half = orbital
      .length()
      .mul(span)
      .mul(turnsPerDegree / 2);
    const tangent = orbital.unit().cross(arm);
    const chord = tangent
      .mul(cos(half))
      .add(orbital.unit().cross(tangent).mul(sin(half)))
      .mul(sin(half).mul(2));
    const around = chord.mul(float(1).div(span)).add(arm.unit().mul(inputs.radial.overLife()));

    particle.animatedVelocity = particle.animatedVelocity
      .add(spaces.vector(linear.mul(spaces.metre(inputs.space)), inputs.space, 'simulation'))
      .add(spaces.vector(around, 'local', 'simulation'));
    particle.speedModifier = particle.speedModifier.mul(modifier);
  },
};
