import { memoized } from '../../base/memoized';
import type { System } from '../../format/effect';
import { isAlphaFromBrightness } from '../../stack/features/base';
import type { MaterialSettings } from '../../stack/material-fields';
import type { DrawStyle } from '../draw-style';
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

const outlinesKnown = memoized<Coverage, Map<number, Float32Array>>(() => new Map());

/** The crop's `outlines`. Quads are whole until the sprite's coverage is known. */
export function spriteOutlines(
  { sheet, settings }: DrawStyle,
  sprite: { hasAlpha: boolean },
  coverage?: Coverage,
): Float32Array {
  const [tilesX, tilesY] = [sheet?.numTilesX ?? 1, sheet?.numTilesY ?? 1];
  if (!coverage) return wholeQuads.slice(0, tilesX * tilesY * outlineFloats);
  const shown = shownChannels(settings, sprite);
  const [known, key] = [outlinesKnown(coverage), (tilesX << 16) | (tilesY << 2) | shown];
  if (!known.has(key)) known.set(key, outlinesOf(coverage, shown, tilesX, tilesY));
  return known.get(key)!;
}
