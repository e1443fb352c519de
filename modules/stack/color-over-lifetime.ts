import { doc, editorOnly } from '../fields/editor-only';
import { gradient } from '../fields/fields';
import { defineModule } from './module';
import { addsNoReach } from './reach';

/** colour ×= gradient(age / lifetime). */
export const colorOverLifetime = defineModule({
  title: doc('Color over Lifetime'),
  help: doc('Tints and fades each particle as it ages.'),
  fields: {
    color: gradient([1, 1, 1, 1], { help: doc('Multiplies the start colour and alpha.') }),
  },
  look({ color }, { look }) {
    look.color = look.color.mul(color.overLife());
  },
  reach: addsNoReach,
  unity: editorOnly({ block: 'ColorModule', rows: { color: 'gradient' } }),
});
