import { gradient } from '../fields/fields';
import { shareBetween } from '../../shaders/language/math';
import { defineModule } from './module';
import { speedRange } from './shared-fields';

/** colour ×= gradient(speed within the range). */
export const colorBySpeed = defineModule({
  title: 'Color by Speed',
  help: 'Tints and fades each particle by its total speed.',
  fields: {
    color: gradient([1, 1, 1, 1], { help: 'Multiplies the colour and alpha.' }),
    range: speedRange,
  },
  look({ color, range }, { look, speed }) {
    look.color = look.color.mul(color.at(shareBetween(speed, range)));
  },
});
