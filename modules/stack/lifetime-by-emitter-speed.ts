import { doc, editorOnly } from '../fields/editor-only';
import { curve } from '../fields/fields';
import { ramp } from '../fields/values';
import { shareBetween } from '../../shaders/language/math';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { speedRange } from './shared-fields';
import { addsNoReach } from './reach';

/** At birth, lifetime ×= curve(the emitter's speed within the range). */
export const lifetimeByEmitterSpeed = defineModule({
  title: doc('Lifetime by Emitter Speed'),
  help: doc('Shortens or lengthens lives by how fast the emitter, or the parent particle, is moving.'),
  fields: {
    curve: curve(
      { curve: ramp(1, 0.2) },
      { label: doc('Multiplier'), min: 0, sees: 'newborn', help: doc('Multiplies the start lifetime.') },
    ),
    range: speedRange,
  },
  birth(inputs, { newborn, emitterVelocity }) {
    newborn.lifetime = newborn.lifetime.mul(inputs.curve.at(shareBetween(emitterVelocity.length(), inputs.range)));
  },
  reach: addsNoReach,
  lifetime({ curve }, lifetime) {
    lifetime.seconds *= most(curve);
  },
  unity: editorOnly({ block: 'LifetimeByEmitterSpeedModule', rows: { curve: 'm_Curve', range: 'm_Range' } }),
});
