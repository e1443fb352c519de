import { parse } from 'pathe';
import type { System } from '../../modules/format/effect';

type Sheet = Partial<System['textureSheetAnimation']>;

const once = (numTilesX: number, numTilesY: number): Sheet => ({ numTilesX, numTilesY });
const variants = (columns: number, rows = columns): Sheet => ({
  ...once(columns, rows),
  frameOverTime: { min: 0, max: 0.999 },
});

const sheets: Record<string, Sheet | undefined> = {
  debris: variants(2),
  explosion: once(6, 6),
  flame: { ...once(12, 4), timeMode: 'fps', startFrame: { min: 0, max: 1 } },
  'hit-lights': variants(3, 1),
  runes: variants(4),
  smoke: once(6, 6),
  snowflakes: variants(2),
  splash: once(4, 2),
  wisps: variants(2),
};

/** How a bundled texture is played, if it has more than one frame. */
export function librarySheet(path: string): Sheet | undefined {
  const { name } = parse(path);
  return Object.hasOwn(sheets, name) ? sheets[name] : undefined;
}

/** How far through a flipbook the one frame is that stands for it. */
const tellingShare = 0.25;

/** Counted from the top left. A single picture is its own one tile. */
export function tellingTile(path: string): Record<'columns' | 'rows' | 'column' | 'row', number> {
  const { numTilesX: columns = 1, numTilesY: rows = 1 } = librarySheet(path) ?? {};
  const frame = Math.floor(tellingShare * columns * rows);
  return { columns, rows, column: frame % columns, row: Math.floor(frame / columns) };
}
