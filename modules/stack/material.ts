import { doc, editorOnly } from '../fields/editor-only';
import type { Feature } from './features/feature';
import type { MaterialLooks } from './look';
import { features, materialFields } from './material-fields';
import { defineModule, type Inputs, type LookContext } from './module';
import { addsNoReach } from './reach';

export function looksOf(inputs: Inputs<typeof materialFields>, context: LookContext): MaterialLooks {
  const all = Object.entries(features) as [string, Feature][];
  return Object.fromEntries(all.map(([name, { look }]) => [name, look?.(inputs, context)]));
}

/** texel × particle colour × tint × intensity, on linear values. Its behaviour is in `features/`. */
export const material = defineModule({
  title: doc('Material'),
  help: doc('How particles are shaded and blended.'),
  notes: editorOnly([
    '[Materials](../materials.md) has a picture of each feature, with its formula and its cost.',
    'A feature that is off is compiled out, so turning one on compiles a shader. Only `dissolve.amount` is worked out in the simulation.',
  ]),
  alwaysOn: true,
  onHost: true,
  fields: materialFields,
  look(inputs, context) {
    context.look.material = looksOf(inputs, context);
  },
  reach: addsNoReach,
  unity: 'material',
});
