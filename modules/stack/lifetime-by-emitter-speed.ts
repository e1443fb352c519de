import { curve } from '../fields/fields';
import { ramp } from '../fields/values';
import { shareBetween } from '../../shaders/language/math';
import { defineModule } from './module';
import { speedRange } from './shared-fields';

/** At birth, lifetime ×= curve(the emitter's speed within the range). */
export const lifetimeByEmitterSpeed = defineModule({
  title: 'Lifetime by Emitter Speed',
  help: 'Shortens or lengthens lives by how fast the emitter, or the parent particle, is moving.',
  fields: {
    curve: curve({ curve: ramp(1, 0.2) }, { label: 'Multiplier', min: 0, help: 'Multiplies the start lifetime.' }),
    range: speedRange,
  },
  birth(inputs, { newborn, emitterVelocity }) {
    newborn.lifetime = newborn.lifetime.mul(inputs.curve.at(shareBetween(emitterVelocity.length(), inputs.range)));
  },
});
