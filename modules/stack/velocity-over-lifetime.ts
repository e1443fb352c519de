import { doc, editorOnly } from '../fields/editor-only';
import { curve } from '../fields/fields';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { alongEachAxis, space } from './shared-fields';
import { radians, same } from './unity-layout';

/** a += linear + (Rot(orbital·h)·q − q) / h + radial·q̂, where q is the place relative to the offset. */
export const velocityOverLifetime = defineModule({
  title: doc('Velocity over Lifetime'),
  help: doc('Moves particles in lines, orbits and rays, on top of their own velocity.'),
  notes: editorOnly([
    "Orbits and rays are about the offset, in the emitter's axes, whatever `space` says. An orbit keeps its radius exactly.",
    'The speed modifier scales how far a particle travels, and leaves its velocity as it is.',
  ]),
  canStop: true,
  fields: {
    ...alongEachAxis('m/s', 'Velocity'),
    space,
    orbitalX: curve(0, { unit: doc('°/s'), help: doc('The rate of orbit about X.') }),
    orbitalY: curve(0, { unit: doc('°/s'), help: doc('The rate of orbit about Y.') }),
    orbitalZ: curve(0, { unit: doc('°/s'), help: doc('The rate of orbit about Z.') }),
    orbitalOffsetX: curve(0, {
      label: doc('Offset X'),
      unit: doc('m'),
      help: doc('Moves the centre of orbits and rays.'),
    }),
    orbitalOffsetY: curve(0, {
      label: doc('Offset Y'),
      unit: doc('m'),
      help: doc('Moves the centre of orbits and rays.'),
    }),
    orbitalOffsetZ: curve(0, {
      label: doc('Offset Z'),
      unit: doc('m'),
      help: doc('Moves the centre of orbits and rays.'),
    }),
    radial: curve(0, { unit: doc('m/s'), help: doc('Speed away from the centre.') }),
    speedModifier: curve(1, { help: doc('Multiplies all movement.') }),
  },
  reach(settings, reach) {
    reach.drift += most(settings.x) + most(settings.y) + most(settings.z) + most(settings.radial);
    reach.speedFactor *= most(settings.speedModifier);
    // √3 for the three axes, times π / 180.
    reach.orbits = most(settings.orbitalX, settings.orbitalY, settings.orbitalZ) / 33;
    if (!reach.orbits) return;
    reach.distance += 4 * most(settings.orbitalOffsetX, settings.orbitalOffsetY, settings.orbitalOffsetZ);
  },
  unity: editorOnly({
    block: 'VelocityModule',
    rows: {
      ...same('x', 'y', 'z'),
      orbitalX: radians('orbitalX'),
      orbitalY: radians('orbitalY'),
      orbitalZ: radians('orbitalZ'),
      ...same('orbitalOffsetX', 'orbitalOffsetY', 'orbitalOffsetZ', 'radial', 'speedModifier'),
      space: 'inWorldSpace',
    },
  }),
});
