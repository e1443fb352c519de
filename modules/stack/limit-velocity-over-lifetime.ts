import { doc, editorOnly } from '../fields/editor-only';
import { curve, number, toggle } from '../fields/fields';
import { power, reciprocal } from '../../shaders/language/math';
import { type Float, float } from '../../shaders/language/scalars';
import { broadcast, vec3 } from '../../shaders/language/vectors';
import { most } from '../fields/curve-range';
import { defineModule, totalVelocity } from './module';
import { space } from './shared-fields';
import { same } from './unity-layout';

const perAxis = { unit: 'm/s', min: 0, when: { separateAxes: [true] } };

const excessOf = (value: Float, limit: Float): Float => value.sub(value.min(limit).max(limit.neg()));

/** Above the limit L, s′ = L + (s − L)·(1 − dampen)^(30h). Then s′ = max(0, s − drag·A·B·h). */
export const limitVelocityOverLifetime = defineModule({
  title: 'Limit Velocity over Lifetime',
  help: doc('Slows particles that pass a speed, and applies drag.'),
  notes: editorOnly([
    'Both act on the total velocity, after every force. Drag with neither multiplier is a constant deceleration.',
  ]),
  canStop: true,
  fields: {
    separateAxes: toggle(false, { help: doc('Limit each axis on its own.') }),
    limit: curve(1, {
      label: 'Speed',
      unit: 'm/s',
      min: 0,
      when: { separateAxes: [false] },
      help: doc('The speed above which particles slow.'),
    }),
    limitX: curve(1, { ...perAxis, help: doc('The limit along X.') }),
    limitY: curve(1, { ...perAxis, help: doc('The limit along Y.') }),
    limitZ: curve(1, { ...perAxis, help: doc('The limit along Z.') }),
    space: { ...space, when: perAxis.when },
    dampen: number(0, {
      min: 0,
      max: 1,
      help: doc('The share of the excess that goes every 1/30 s. 0 does nothing; 1 clamps.'),
    }),
    drag: curve(0, { min: 0, help: doc('Slows particles at any speed.') }),
    multiplyDragByParticleSize: toggle(true, {
      label: 'Multiply by Size',
      help: doc("Multiply drag by the area of the particle's disc."),
    }),
    multiplyDragByParticleVelocity: toggle(true, {
      label: 'Multiply by Velocity',
      help: doc('Multiply drag by the square of its speed.'),
    }),
  },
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
  reach({ separateAxes, limit, dampen }, reach) {
    reach.keepsDrift = 'once';
    if (!separateAxes && dampen > 0) reach.brake = { limit: most(limit), seconds: -1 / (30 * Math.log(1 - dampen)) };
  },
  unity: editorOnly({
    block: 'ClampVelocityModule',
    rows: {
      limitX: 'x',
      limitY: 'y',
      limitZ: 'z',
      limit: 'magnitude',
      separateAxes: 'separateAxis',
      space: 'inWorldSpace',
      ...same('multiplyDragByParticleSize', 'multiplyDragByParticleVelocity', 'dampen', 'drag'),
    },
  }),
});
