import { ramp } from '../../fields/values';
import { tidy } from './keys';
import { numberText } from './script-text';
import type { Settings, Source } from './source';

/** Babylon shows the cell start + ⌊cells × share⌋, where the share is life × speed, wrapped or else held at 1. */
export function sheetOf({ system }: Source, [numTilesX, numTilesY]: readonly number[]): Settings {
  const { startSpriteCellID: start, spriteCellLoop: loops, spriteRandomStartCell: isRandom } = system;
  const speed = Math.max(system.spriteCellChangeSpeed, 0);
  const cells = system.endSpriteCellID - start + 1;
  const tiles = numTilesX * numTilesY;
  const shareAt = (share: number): number => tidy((start + cells * share) / tiles);
  // The last frame must not round up to the next cell.
  const last = shareAt(1 - 0.001 / Math.max(cells, 1));
  const grid = { numTilesX, numTilesY };
  if (speed === 0) {
    const [min, max] = [shareAt(0), last].sort((a, b) => a - b);
    return { ...grid, frameOverTime: 0, startFrame: isRandom ? { min, max } : shareAt(0) };
  }
  if (isRandom) {
    const share = `${loops ? 'fract' : 'saturate'}((life + random()) * ${numberText(speed)})`;
    return {
      ...grid,
      frameOverTime: { expression: `(${numberText(start)} + ${numberText(cells)} * ${share}) / ${tiles}` },
    };
  }
  if (loops) return { ...grid, frameOverTime: { curve: ramp(shareAt(0), last) }, cycleCount: speed };
  const end = { time: tidy(Math.min(1 / speed, 1)), value: shareAt(Math.min(speed, 1)) };
  return { ...grid, frameOverTime: { curve: [{ time: 0, value: shareAt(0) }, end] } };
}
