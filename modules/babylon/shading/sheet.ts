import type { System } from '../../format/effect';
import type { Feature, Shading } from './feature';

export function tilesOf({ textureSheetAnimation: sheet }: System): [columns: number, rows: number] {
  return sheet.enabled ? [sheet.numTilesX, sheet.numTilesY] : [1, 1];
}

/** The last mip level whose texels end where tiles do, or −1 if not even the first level's do. */
function lastAlignedLevel(texels: number, tiles: number): number {
  // Along an axis with one tile there is no neighbour.
  if (tiles === 1) return 31;
  const side = texels / tiles;
  return Number.isInteger(side) ? Math.log2(side & -side) : -1;
}

/** As `sheetLevels` in the shader. */
export function sheetLevels({ system, images }: Shading): [aligned: number, last: number] {
  const [numTilesX, numTilesY] = tilesOf(system);
  const { width, height } = images.sprite.texture.getSize();
  const aligned = Math.min(lastAlignedLevel(width, numTilesX), lastAlignedLevel(height, numTilesY));
  // Past the aligned levels the shader keeps two texels from each edge, so a tile must be four across.
  const roomy = Math.floor(Math.log2(Math.min(width / numTilesX, height / numTilesY) / 4));
  return [aligned, Math.max(aligned, roomy, 0)];
}

/** Its chunk comes with `sprite`, which calls it. */
export const sheet: Feature = {
  chunks: [],
  uniforms: ['sheetTiles', 'sheetLevels', 'sheetRun'],
  defines: ({
    system: {
      textureSheetAnimation: { enabled },
    },
    settings,
  }) => ({ SHEET: enabled, SHEET_BLEND: enabled && settings.flipbookBlending }),
  bind(effect, shading) {
    const { numTilesX, numTilesY, animation, timeMode, cycleCount, startFrame } = shading.system.textureSheetAnimation;
    effect.setFloat2('sheetTiles', numTilesX, numTilesY);
    effect.setFloat2('sheetLevels', ...sheetLevels(shading));
    // An animation that plays once holds its last frame, or the first would show through as it ends.
    const loops = timeMode === 'fps' || cycleCount > 1 || startFrame !== 0;
    effect.setFloat2('sheetRun', Number(animation === 'wholeSheet'), Number(loops));
  },
};
