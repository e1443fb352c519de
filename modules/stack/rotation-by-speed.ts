import { doc, editorOnly } from '../fields/editor-only';
import { shareBetween } from '../../shaders/language/math';
import { defineModule } from './module';
import { speedRange } from './shared-fields';
import { spinAt, spinFields, spinRows } from './spin-fields';
import { addsNoReach } from './reach';

/** ω += curve(speed within the range). It waits for the speed after forces, limits and resting contact. */
export const rotationBySpeed = defineModule({
  title: doc('Rotation by Speed'),
  help: doc('Spins each particle by its total speed.'),
  fields: { ...spinFields, range: speedRange },
  bySpeed(inputs, { particle, speed }) {
    particle.spin = particle.spin.add(spinAt(inputs, shareBetween(speed, inputs.range)));
  },
  reach: addsNoReach,
  unity: editorOnly({ block: 'RotationBySpeedModule', rows: { ...spinRows, range: 'range' } }),
});
