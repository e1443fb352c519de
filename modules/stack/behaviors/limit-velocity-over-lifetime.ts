import { power, reciprocal } from '../../../shaders/language/math';
import { type Float, float } from '../../../shaders/language/scalars';
import { broadcast, vec3 } from '../../../shaders/language/vectors';
import { type Behavior, totalVelocity } from '../module';
import type { limitVelocityOverLifetime } from '../limit-velocity-over-lifetime';

const excessOf = (value: Float, limit: Float): Float => value.sub(value.min(limit).max(limit.neg()));

export const behavior: Behavior<typeof limitVelocityOverLifetime.fields> = {
  constrain(inputs, { particle, step, spaces, diameter }) {
    const lost = float(1).sub(power(float(1).sub(inputs.dampen), step.mul(30)));
    const before = totalVelocity(particle);
    const limits = vec3(inputs.limitX.overLife(), inputs.limitY.overLife(), inputs.limitZ.overLife()).mul(
      spaces.metre(inputs.space),
    );
    const metre = spaces.metre('simulation');
    const excessByAxis = spaces
      .vector(before, 'simulation', inputs.space)
      .map((part, i) => excessOf(part, limits.parts[i].max(0)));
    const lostByAxis = inputs.separateAxes
      ? spaces.vector(excessByAxis, inputs.space, 'simulation').mul(lost)
      : broadcast(0);
    const velocity = before.sub(lostByAxis);

    // The plain limit and drag both act along the velocity, so they share one root and one division.
    const fullSpeed = velocity.length();
    const lostSpeed = inputs.separateAxes
      ? float(0)
      : fullSpeed.sub(inputs.limit.overLife().max(0).mul(metre)).max(0).mul(lost);
    const speed = fullSpeed.sub(lostSpeed);
    const width = diameter().mul(reciprocal(spaces.metre('world')));
    const area = inputs.multiplyDragByParticleSize ? width.mul(width).mul(Math.PI / 4) : 1;
    const slowing = inputs.drag
      .overLife()
      .max(0)
      .mul(area)
      .mul(step)
      .mul(inputs.multiplyDragByParticleVelocity ? speed.mul(speed).mul(reciprocal(metre)) : metre);
    const shareLost = lostSpeed.add(slowing).min(fullSpeed).mul(reciprocal(fullSpeed));
    particle.velocity = particle.velocity.sub(lostByAxis).sub(velocity.mul(shareLost));
  },
};
