import { doc, editorOnly } from '../fields/editor-only';
import { curve } from '../fields/fields';
import { cos, sin, turnsPerDegree } from '../../shaders/language/math';
import { float } from '../../shaders/language/scalars';
import { vec3 } from '../../shaders/language/vectors';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { alongEachAxis, space } from './shared-fields';
import { radians, same } from './unity-layout';

/** Seconds. Over no time at all, as at a birth, an orbit's chord is taken over this much and so is its tangent. */
const shortestSpan = 1e-6;

/** a += linear + (Rot(orbital·h)·q − q) / h + radial·q̂, where q is the place relative to the offset. */
export const velocityOverLifetime = defineModule({
  title: 'Velocity over Lifetime',
  help: doc('Moves particles in lines, orbits and rays, on top of their own velocity.'),
  notes: editorOnly([
    "Orbits and rays are about the offset, in the emitter's axes, whatever `space` says. An orbit keeps its radius exactly.",
    'The speed modifier scales how far a particle travels, and leaves its velocity as it is.',
  ]),
  canStop: true,
  fields: {
    ...alongEachAxis('m/s', 'Velocity'),
    space,
    orbitalX: curve(0, { unit: '°/s', help: doc('The rate of orbit about X.') }),
    orbitalY: curve(0, { unit: '°/s', help: doc('The rate of orbit about Y.') }),
    orbitalZ: curve(0, { unit: '°/s', help: doc('The rate of orbit about Z.') }),
    orbitalOffsetX: curve(0, { label: 'Offset X', unit: 'm', help: doc('Moves the centre of orbits and rays.') }),
    orbitalOffsetY: curve(0, { label: 'Offset Y', unit: 'm', help: doc('Moves the centre of orbits and rays.') }),
    orbitalOffsetZ: curve(0, { label: 'Offset Z', unit: 'm', help: doc('Moves the centre of orbits and rays.') }),
    radial: curve(0, { unit: 'm/s', help: doc('Speed away from the centre.') }),
    speedModifier: curve(1, { help: doc('Multiplies all movement.') }),
  },
  update(inputs, { particle, step, spaces }) {
    const linear = vec3(inputs.x.overLife(), inputs.y.overLife(), inputs.z.overLife());
    const orbital = vec3(inputs.orbitalX.overLife(), inputs.orbitalY.overLife(), inputs.orbitalZ.overLife());
    const offset = vec3(
      inputs.orbitalOffsetX.overLife(),
      inputs.orbitalOffsetY.overLife(),
      inputs.orbitalOffsetZ.overLife(),
    );
    const arm = spaces.point(particle.position, 'simulation', 'local').sub(offset);

    // The modifier has to turn the arm further: a stretched chord would leave the circle.
    const modifier = inputs.speedModifier.overLife();
    const span = step.mul(modifier).abs().less(shortestSpan).select(float(shortestSpan), step.mul(modifier));
    // Rodrigues' formula in half angles, which keeps its precision for small ones.
    const half = orbital
      .length()
      .mul(span)
      .mul(turnsPerDegree / 2);
    const tangent = orbital.unit().cross(arm);
    const chord = tangent
      .mul(cos(half))
      .add(orbital.unit().cross(tangent).mul(sin(half)))
      .mul(sin(half).mul(2));
    const around = chord.mul(float(1).div(span)).add(arm.unit().mul(inputs.radial.overLife()));

    particle.animatedVelocity = particle.animatedVelocity
      .add(spaces.vector(linear.mul(spaces.metre(inputs.space)), inputs.space, 'simulation'))
      .add(spaces.vector(around, 'local', 'simulation'));
    particle.speedModifier = particle.speedModifier.mul(modifier);
  },
  reach(settings, reach) {
    reach.drift += most(settings.x) + most(settings.y) + most(settings.z) + most(settings.radial);
    reach.speedFactor *= most(settings.speedModifier);
    if (most(settings.orbitalX, settings.orbitalY, settings.orbitalZ) === 0) return;
    reach.orbits = true;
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
