/** The rows of the sprite sheet's dialog, and the options that they stand for. */
import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { choice, type Values } from '../../../modules/fields/fields';
import { sheetFields, type SheetOptions } from '../../../modules/authoring/sheet/sheet-options';

const { layout, width, height, fps, frames, start, duration, loop, view, zoom, blending } = sheetFields;
const custom = { when: { time: ['custom'] } };

export const formFields = {
  layout,
  width,
  height,
  time: choice(['wholeEffect', 'custom'], { help: 'The whole effect is all that is visible, or one turn of a loop.' }),
  start: { ...start, ...custom },
  duration: { ...duration, ...custom },
  sampling: choice(['frameRate', 'frameCount'], { help: 'Take frames at a rate, or divide the time into so many.' }),
  fps: { ...fps, when: { sampling: ['frameRate'] } },
  frames: { ...frames, when: { sampling: ['frameCount'] } },
  loop,
  view: choice([...view.options, 'viewport'], { help: `${view.help} Viewport is the editor's own, as it stands.` }),
  zoom,
  blending,
};

export function optionsOf(values: Values<typeof formFields>, viewport: ArcRotateCamera | undefined): SheetOptions {
  const { time, start, duration, sampling, fps, frames, view, ...same } = values;
  return {
    ...same,
    ...(time === 'custom' && { start, duration }),
    ...(sampling === 'frameRate' ? { fps } : { frames }),
    view: view === 'viewport' ? 'angled' : view,
    ...(view === 'viewport' &&
      viewport && {
        camera: viewport.position.asArray(),
        target: viewport.target.asArray(),
        fov: (viewport.fov * 180) / Math.PI,
      }),
  };
}
