import { shareBetween } from '../../shaders/language/math';
import { defineModule, totalVelocity } from './module';
import { speedRange } from './shared-fields';
import { spinAt, spinFields } from './spin-fields';

/** ω += curve(speed within the range). It waits for the speed after forces and limits. */
export const rotationBySpeed = defineModule({
  title: 'Rotation by Speed',
  help: 'Spins each particle by its total speed.',
  fields: { ...spinFields, range: speedRange },
  constrain(inputs, { particle }) {
    particle.spin = particle.spin.add(spinAt(inputs, shareBetween(totalVelocity(particle).length(), inputs.range)));
  },
});
