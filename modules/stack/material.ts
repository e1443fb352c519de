import { srgbToLinear } from '../../shaders/language/color';
import type { Float } from '../../shaders/language/scalars';
import { Vec4 } from '../../shaders/language/vectors';
import { brightest } from '../../shaders/particle/record';
import { doc, editorOnly } from '../fields/editor-only';
import type { MaterialLooks } from './look';
import { materialFields } from './material-fields';
import { valueAt } from './material-looks';
import { defineModule, type Inputs, type LookContext, type Sampled } from './module';
import { addsNoReach } from './reach';

/** A colour comes out linear, and multiplied by its alpha. */
export function sampledLooks(inputs: Inputs<typeof materialFields>, { random }: LookContext): MaterialLooks {
  return (paths) =>
    [...new Set(paths)].flatMap((path) => {
      const value = path === 'seed' ? random('pattern') : (valueAt(inputs, path) as Sampled<Float | Vec4>).overLife();
      return value instanceof Vec4 ? value.xyz.max(0).map(srgbToLinear).min(brightest).mul(value.w).parts : value;
    });
}

/** texel × particle colour × tint × intensity, on linear values. Its behaviour is in `features/`. */
export const material = defineModule({
  title: doc('Material'),
  help: doc('How particles are shaded and blended.'),
  notes: editorOnly([
    '[Materials](../materials.md) has a picture of each feature, with its formula and its cost.',
    'A feature that is off is compiled out, so turning one on compiles a shader. Curves are worked out in the simulation, for up to 12 numbers of one material.',
  ]),
  alwaysOn: true,
  onHost: true,
  fields: materialFields,
  look(inputs, context) {
    context.look.material = sampledLooks(inputs, context);
  },
  reach: addsNoReach,
  unity: 'material',
});
