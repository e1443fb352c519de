import type { ModuleName } from '../stack/stack';

/** The modules that a `DrawStyle` is made from. A write to one needs a new style. */
export const styledModules: readonly ModuleName[] = [
  'renderer',
  'material',
  'textureSheetAnimation',
  'trails',
  'trailMaterial',
];

/** Likewise, but only for a system whose record `leavesLooks`. */
export const lookModules: readonly ModuleName[] = ['colorOverLifetime', 'sizeOverLifetime'];
