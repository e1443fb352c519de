import { gradient } from '../fields/fields';
import { defineModule } from './module';

/** colour ×= gradient(age / lifetime). */
export const colorOverLifetime = defineModule({
  title: 'Color over Lifetime',
  help: 'Tints and fades each particle as it ages.',
  fields: {
    color: gradient([1, 1, 1, 1], { help: 'Multiplies the start colour and alpha.' }),
  },
  look({ color }, { look }) {
    look.color = look.color.mul(color.overLife());
  },
});
