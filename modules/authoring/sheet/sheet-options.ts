/** What can be asked of a sprite sheet. The command's options and the editor's dialog both come from the fields. */
import { choice, integer, number, toggle, type Values } from '../../fields/fields';
import type { Vector3 } from '../../fields/values';
import { limits } from '../../base/limits';

const cellSide = { unit: 'px', min: 1, max: limits.sheetCellSide };

export const sheetFields = {
  layout: choice(['sheet', 'sequence'], { help: 'One picture with a grid of frames, or one picture for each frame.' }),
  width: integer(256, { ...cellSide, help: 'Of one frame.' }),
  height: integer(256, { ...cellSide, help: 'Of one frame.' }),
  fps: number(30, { label: 'FPS', min: 0.1, max: 240, help: 'Frames a second.' }),
  frames: integer(64, { min: 1, max: limits.sheetFrames, help: 'How many frames the time is divided into.' }),
  start: number(0, { unit: 's', min: 0, max: 600, help: 'The time of the first frame.' }),
  duration: number(2, { unit: 's', min: 0.001, max: 600, help: 'The time that the frames cover.' }),
  loop: toggle(false, { help: 'Makes the last frame lead into the first with no seam.' }),
  view: choice(['angled', 'front', 'side', 'top'], { help: 'Where the camera looks from. It has no perspective.' }),
  zoom: number(1, { min: 0.1, max: 16, help: 'At 1 all that is ever visible just fits. More crops the outskirts.' }),
  blending: choice(['gamma', 'linear'], {
    help: 'The space that the engine blends in: gamma for browsers and most 2D engines, linear for most 3D ones.',
  }),
};

export type SheetValues = Values<typeof sheetFields>;
type Timing = 'fps' | 'frames' | 'start' | 'duration' | 'loop';

/** Timing that is left out is chosen to suit the effect. */
export interface SheetOptions extends Omit<SheetValues, Timing>, Partial<Pick<SheetValues, Timing>> {
  /** With it, the view is in perspective from there, and is not fitted to the effect. */
  readonly camera?: Vector3;
  readonly target?: Vector3;
  /** Vertical, in degrees. */
  readonly fov?: number;
}
