import { choice, color, image, number } from '../fields/fields';
import { defineModule } from './module';

/** texel × particle colour × intensity, on linear values. Its behaviour is in `drawing/` and the shaders. */
export const material = defineModule({
  title: 'Material',
  help: 'How particles are shaded and blended.',
  alwaysOn: true,
  onHost: true,
  fields: {
    texture: image({ help: 'A PNG, JPEG or WebP image. With none, a soft dot; `builtin:white` is a plain square.' }),
    blend: choice(['alpha', 'additive', 'premultiplied', 'multiply', 'opaque'], {
      help: 'Alpha covers what lies behind; additive adds light to it.',
    }),
    alphaCutoff: number(0.5, { min: 0, max: 1, when: { blend: ['opaque'] }, help: 'Less alpha than this is cut out.' }),
    tint: color([1, 1, 1, 1], { max: 64, help: 'Multiplies the colour and the alpha. It may exceed 1.' }),
    intensity: number(1, { min: 0, max: 1000, help: 'Multiplies the colour. Above 1 it reaches bloom.' }),
    softDistance: number(0, {
      unit: 'm',
      min: 0,
      when: { blend: ['alpha', 'additive', 'premultiplied', 'multiply'] },
      help: 'Fades a particle out as it comes this near to a solid surface behind it.',
    }),
    cameraFade: number(0, {
      unit: 'm',
      min: 0,
      help: "Fades a particle out over this depth from the camera's near plane.",
    }),
    resolutionScale: number(1, {
      min: 0.001,
      max: 1,
      when: { blend: ['alpha', 'additive', 'premultiplied'] },
      help: 'Draws with fewer pixels.',
    }),
  },
});
