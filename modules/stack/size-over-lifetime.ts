import { defineModule } from './module';
import { sizeFactor, sizeFields } from './size-fields';

/** size ×= curve(age / lifetime). */
export const sizeOverLifetime = defineModule({
  title: 'Size over Lifetime',
  help: 'Grows or shrinks each particle as it ages.',
  fields: sizeFields,
  look(inputs, { look, life }) {
    look.size = look.size.mul(sizeFactor(inputs, life));
  },
});
