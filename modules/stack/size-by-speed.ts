import { doc, editorOnly } from '../fields/editor-only';
import { shareBetween } from '../../shaders/language/math';
import { defineModule } from './module';
import { speedRange } from './shared-fields';
import { sizeFactor, sizeFields, sizeReach, sizeRows } from './size-fields';

/** size ×= curve(speed within the range). */
export const sizeBySpeed = defineModule({
  title: doc('Size by Speed'),
  help: doc('Grows or shrinks each particle by its total speed.'),
  fields: { ...sizeFields, range: speedRange },
  look(inputs, { look, speed }) {
    look.size = look.size.mul(sizeFactor(inputs, shareBetween(speed, inputs.range)));
  },
  reach: sizeReach,
  unity: editorOnly({ block: 'SizeBySpeedModule', rows: { ...sizeRows, range: 'range' } }),
});
