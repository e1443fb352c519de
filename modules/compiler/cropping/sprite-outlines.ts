import { memoized } from '../../base/memoized';
import type { System } from '../../format/effect';
import { isAlphaFromBrightness } from '../../stack/features/base';
import type { MaterialSettings } from '../../stack/material-fields';
import { channels, type Coverage } from './coverage';
import { outlineFloats, outlinesOf, wholeQuads } from './outlines';

export function tilesOf({ textureSheetAnimation: sheet }: System): [columns: number, rows: number] {
  return sheet.enabled ? [sheet.numTilesX, sheet.numTilesY] : [1, 1];
}

/** The channels of a texel that must all be zero for it to leave the picture alone. */
export function shownChannels(settings: MaterialSettings, { hasAlpha }: { hasAlpha: boolean }): number {
  if (isAlphaFromBrightness(settings, hasAlpha)) return channels.color;
  return settings.blend === 'premultiplied' ? channels.color | channels.alpha : channels.alpha;
}

const wholeQuad = wholeQuads.subarray(0, outlineFloats);
const outlinesKnown = memoized<Coverage, Map<number, Float32Array>>(() => new Map());

/** The shader's `outlines`. Quads are whole until the sprite's coverage is known. */
export function spriteOutlines(system: System, sprite: { hasAlpha: boolean }, coverage?: Coverage): Float32Array {
  if (!coverage) return system.textureSheetAnimation.enabled ? wholeQuads : wholeQuad;
  const [tilesX, tilesY] = tilesOf(system);
  const shown = shownChannels(system.material, sprite);
  const [known, key] = [outlinesKnown(coverage), (tilesX << 16) | (tilesY << 2) | shown];
  if (!known.has(key)) known.set(key, outlinesOf(coverage, shown, tilesX, tilesY));
  return known.get(key)!;
}
