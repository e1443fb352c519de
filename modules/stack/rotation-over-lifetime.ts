import { doc, editorOnly } from '../fields/editor-only';
import { defineModule } from './module';
import { spinAt, spinFields, spinRows } from './spin-fields';
import { addsNoReach } from './reach';

/** ω += curve(age / lifetime). */
export const rotationOverLifetime = defineModule({
  title: doc('Rotation over Lifetime'),
  help: doc('Spins each particle as it ages.'),
  fields: spinFields,
  update(inputs, { particle, life }) {
    particle.spin = particle.spin.add(spinAt(inputs, life));
  },
  reach: addsNoReach,
  unity: editorOnly({ block: 'RotationModule', rows: spinRows }),
});
