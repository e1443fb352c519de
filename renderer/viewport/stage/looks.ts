/** The kinds of game that the stage stands in for. docs/preview.md has the lines that make each, and a test runs them. */
import type { ViewSettings } from '../../../modules/protocol/view-settings';
import { type Backdrop, backdrops, landscape, plainBackdrop } from './backdrop';
import { type Lights, studioLights } from './lighting';

export interface Look {
  /** Linear light with bloom and tone mapping. Otherwise encoded colours go straight to the screen, and clip. */
  readonly isHdr: boolean;
  readonly lights: Lights;
  backdrop(view: ViewSettings): Backdrop;
}

const outdoors = landscape([0.56, 0.74, 0.93], [0.66, 0.62, 0.52]);
const babylonBlue = { ...plainBackdrop([0.2, 0.2, 0.3]), floor: [2, 2, 1.3] as const, lines: 0.5 };

export const looks: Record<ViewSettings['look'], Look> = {
  studio: { isHdr: true, lights: studioLights, backdrop: ({ background }) => backdrops[background] },
  daylight: { isHdr: true, lights: { sky: 1, bounce: [0.5, 0.5, 0.5], sun: 1.5 }, backdrop: () => outdoors },
  noHDR: { isHdr: false, lights: { sky: 0.7, bounce: [0, 0, 0], sun: 0 }, backdrop: () => babylonBlue },
};
