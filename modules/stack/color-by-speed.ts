import { doc, editorOnly } from '../fields/editor-only';
import { gradient } from '../fields/fields';
import { shareBetween } from '../../shaders/language/math';
import { defineModule } from './module';
import { speedRange } from './shared-fields';
import { addsNoReach } from './reach';

/** colour ×= gradient(speed within the range). */
export const colorBySpeed = defineModule({
  title: doc('Color by Speed'),
  help: doc('Tints and fades each particle by its total speed.'),
  fields: {
    color: gradient([1, 1, 1, 1], { help: doc('Multiplies the colour and alpha.') }),
    range: speedRange,
  },
  look({ color, range }, { look, speed }) {
    look.color = look.color.mul(color.at(shareBetween(speed, range)));
  },
  reach: addsNoReach,
  unity: editorOnly({ block: 'ColorBySpeedModule', rows: { color: 'gradient', range: 'range' } }),
});
