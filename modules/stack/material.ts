import { choice, image, number } from '../fields/fields';
import { defineModule } from './module';

/** texel × particle colour × intensity, on linear values. Its behaviour is in `drawing/` and the shaders. */
export const material = defineModule({
  title: 'Material',
  help: 'How particles are shaded and blended.',
  alwaysOn: true,
  onHost: true,
  fields: {
    texture: image({ help: 'A PNG, JPEG or WebP image. With none, a soft dot; `builtin:white` is a plain square.' }),
    blend: choice(['alpha', 'additive'], { help: 'Alpha covers what lies behind; additive adds light to it.' }),
    intensity: number(1, { min: 0, max: 1000, help: 'Multiplies the colour. Above 1 it reaches bloom.' }),
  },
});
