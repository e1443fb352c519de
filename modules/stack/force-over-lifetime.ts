import { doc, editorOnly } from '../fields/editor-only';
import { toggle } from '../fields/fields';
import type { Float } from '../../shaders/language/scalars';
import { vec3 } from '../../shaders/language/vectors';
import { most } from '../fields/curve-range';
import { defineModule } from './module';
import { alongEachAxis, space } from './shared-fields';
import { same } from './unity-layout';

/** v += F·h. */
export const forceOverLifetime = defineModule({
  title: doc('Force over Lifetime'),
  help: doc('Accelerates particles. They have no mass.'),
  canStop: true,
  fields: {
    ...alongEachAxis('m/s²', 'Acceleration'),
    space,
    randomized: toggle(false, {
      label: doc('Randomize'),
      help: doc('Draw between the two values afresh, 60 times a second.'),
    }),
  },
  update(inputs, { particle, step, spaces, life, randomThisTick }) {
    const along = (axis: 'x' | 'y' | 'z'): Float =>
      inputs[axis].at(life, inputs.randomized ? randomThisTick(axis) : undefined);
    const force = spaces.vector(
      vec3(along('x'), along('y'), along('z')).mul(spaces.metre(inputs.space)),
      inputs.space,
      'simulation',
    );
    particle.velocity = particle.velocity.add(force.mul(step));
  },
  reach({ x, y, z }, reach) {
    reach.acceleration += most(x) + most(y) + most(z);
  },
  unity: editorOnly({
    block: 'ForceModule',
    rows: { ...same('x', 'y', 'z'), space: 'inWorldSpace', randomized: 'randomizePerFrame' },
  }),
});
