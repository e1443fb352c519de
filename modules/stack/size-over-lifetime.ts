import { doc, editorOnly } from '../fields/editor-only';
import { defineModule } from './module';
import { sizeFactor, sizeFields, sizeReach, sizeRows } from './size-fields';

/** size ×= curve(age / lifetime). */
export const sizeOverLifetime = defineModule({
  title: doc('Size over Lifetime'),
  help: doc('Grows or shrinks each particle as it ages.'),
  fields: sizeFields,
  look(inputs, { look, life }) {
    look.size = look.size.mul(sizeFactor(inputs, life));
  },
  reach: sizeReach,
  unity: editorOnly({ block: 'SizeModule', rows: sizeRows }),
});
