import { doc, editorOnly } from '../fields/editor-only';
import { sampledLooks } from './material';
import { materialFields } from './material-fields';
import { defineModule } from './module';
import { addsNoReach } from './reach';

/** The fields of Material, for trails. */
export const trailMaterial = defineModule({
  title: doc('Trail Material'),
  help: doc("How trails are shaded. When off, they take the particles' material with a soft beam for its texture."),
  notes: editorOnly([
    "A trail's curves go by its particle's life, and a ribbon's by the life of the particle at each of its points. Trails play no texture sheet, so `flipbookBlending` does nothing here.",
  ]),
  onHost: true,
  fields: {
    ...materialFields,
    texture: {
      ...materialFields.texture,
      none: doc('Soft beam'),
      help: doc('Its left edge is at the head. With none, a soft beam.'),
    },
  },
  look(inputs, context) {
    context.look.trailMaterial = sampledLooks(inputs, context);
  },
  reach: addsNoReach,
  unity: 'material',
});
