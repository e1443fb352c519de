/** What only a sprite with a sheet needs: the flipbook's formula and its values. */
import type { HostValue } from '../../shaders/language/shader/values';
import type { Sheet } from '../../shaders/particle/sheet';
import type { Draw, SpriteFacts } from './features/feature';

export { flipbookFormula } from '../../shaders/particle/features/flipbook';

/** The last mip level whose texels end where tiles do, or −1 if not even the first level's do. */
function lastAlignedLevel(texels: number, tiles: number): number {
  // Along an axis with one tile there is no neighbour.
  if (tiles === 1) return 31;
  const side = texels / tiles;
  return Number.isInteger(side) ? Math.log2(side & -side) : -1;
}

export function sheetValues(
  sheet: NonNullable<Draw['sheet']>,
  { width, height }: SpriteFacts,
  blendsFrames: boolean,
): HostValue<Sheet> & { tiles: number[]; levels: number[] } {
  const { numTilesX, numTilesY, animation, timeMode, cycleCount, startFrame } = sheet;
  const aligned = Math.min(lastAlignedLevel(width, numTilesX), lastAlignedLevel(height, numTilesY));
  // Past the aligned levels the shader keeps two texels from each edge, so a tile must be four across.
  const roomy = Math.floor(Math.log2(Math.min(width / numTilesX, height / numTilesY) / 4));
  // An animation that plays once holds its last frame, or the first would show through as it ends.
  const loops = timeMode === 'fps' || cycleCount > 1 || startFrame !== 0;
  return {
    tiles: [numTilesX, numTilesY],
    texels: [width / numTilesX, height / numTilesY],
    levels: [aligned, Math.max(aligned, roomy, 0)],
    blendsFrames,
    isWhole: animation === 'wholeSheet',
    loops,
  };
}
