import { defineModule } from './module';
import { spinAt, spinFields } from './spin-fields';

/** ω += curve(age / lifetime). */
export const rotationOverLifetime = defineModule({
  title: 'Rotation over Lifetime',
  help: 'Spins each particle as it ages.',
  fields: spinFields,
  update(inputs, { particle, life }) {
    particle.spin = particle.spin.add(spinAt(inputs, life));
  },
});
