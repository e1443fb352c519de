import { saturate } from '../../shaders/language/math';
import type { Dissolving } from './look';
import { materialFields } from './material-fields';
import { defineModule, type Inputs, type LookContext } from './module';

export function dissolvingOf({ dissolve }: Inputs<typeof materialFields>, { random }: LookContext): Dissolving {
  return { amount: saturate(dissolve.amount.overLife()), seed: random('pattern') };
}

/** texel × particle colour × tint × intensity, on linear values. Its behaviour is in `drawing/shading/` and the shaders. */
export const material = defineModule({
  title: 'Material',
  help: 'How particles are shaded and blended.',
  notes: [
    '[Materials](../materials.md) has a picture of each feature, with its formula and its cost.',
    'A feature that is off is compiled out, so turning one on compiles a shader. Only `dissolve.amount` is worked out in the simulation.',
  ],
  alwaysOn: true,
  onHost: true,
  fields: materialFields,
  look(inputs, context) {
    context.look.dissolve = dissolvingOf(inputs, context);
  },
});
