import { choice, number } from '../fields/fields';
import { defineModule } from './module';

/** Says what geometry stands for a particle. Its behaviour is in `drawing/` and the shaders. */
export const renderer = defineModule({
  title: 'Renderer',
  help: 'The geometry that is drawn for each particle.',
  alwaysOn: true,
  fields: {
    renderMode: choice(['billboard', 'none'], { help: 'A billboard is a square that faces the camera.' }),
    minParticleSize: number(0, { min: 0, help: 'The least size on screen, as a share of the width of the view.' }),
    maxParticleSize: number(0.5, { min: 0, help: 'The greatest size on screen, as a share of the width of the view.' }),
  },
});
