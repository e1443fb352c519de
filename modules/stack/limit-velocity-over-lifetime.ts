import { doc, editorOnly } from '../fields/editor-only';
import { curve, number, toggle } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { space } from './shared-fields';
import { same } from './unity-layout';

const perAxis = { unit: doc('m/s'), min: 0, when: editorOnly({ separateAxes: [true] }) };

/** Above the limit L, s′ = L + (s − L)·(1 − dampen)^(30h). Then s′ = max(0, s − drag·A·B·h). */
export const limitVelocityOverLifetime = defineModule({
  title: doc('Limit Velocity over Lifetime'),
  help: doc('Slows particles that pass a speed, and applies drag.'),
  notes: editorOnly([
    'Both act on the total velocity, after every force. Drag with neither multiplier is a constant deceleration.',
  ]),
  canStop: true,
  fields: {
    separateAxes: toggle(false, { help: doc('Limit each axis on its own.') }),
    limit: curve(1, {
      label: doc('Speed'),
      unit: doc('m/s'),
      min: 0,
      when: editorOnly({ separateAxes: [false] }),
      help: doc('The speed above which particles slow.'),
    }),
    limitX: curve(1, { ...perAxis, help: doc('The limit along X.') }),
    limitY: curve(1, { ...perAxis, help: doc('The limit along Y.') }),
    limitZ: curve(1, { ...perAxis, help: doc('The limit along Z.') }),
    space: { ...space, when: editorOnly(perAxis.when) },
    dampen: number(0, {
      min: 0,
      max: 1,
      help: doc('The share of the excess that goes every 1/30 s. 0 does nothing; 1 clamps.'),
    }),
    drag: curve(0, { min: 0, help: doc('Slows particles at any speed.') }),
    multiplyDragByParticleSize: toggle(true, {
      label: doc('Multiply by Size'),
      help: doc("Multiply drag by the area of the particle's disc."),
    }),
    multiplyDragByParticleVelocity: toggle(true, {
      label: doc('Multiply by Velocity'),
      help: doc('Multiply drag by the square of its speed.'),
    }),
  },
  reach({ separateAxes, limit, dampen }, reach) {
    reach.driftGain = 2;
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
