import { image } from '../fields/fields';
import { material } from './material';
import { defineModule } from './module';

/** The fields of Material, for trails. */
export const trailMaterial = defineModule({
  title: 'Trail Material',
  help: "How trails are shaded. When off, they take the particles' material with a soft beam for its texture.",
  onHost: true,
  fields: { ...material.fields, texture: image({ help: 'Its left edge is at the head. With none, a soft beam.' }) },
});
