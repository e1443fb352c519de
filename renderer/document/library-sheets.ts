import { parse } from 'pathe';
import type { System } from '../../modules/format/effect';

type Sheet = Partial<System['textureSheetAnimation']>;

const once = (numTilesX: number, numTilesY: number): Sheet => ({ numTilesX, numTilesY });
const variants = (columns: number, rows = columns): Sheet => ({
  ...once(columns, rows),
  frameOverTime: { min: 0, max: 0.999 },
});
const looping = (columns: number, rows: number): Sheet => ({
  ...once(columns, rows),
  timeMode: 'fps',
  startFrame: { min: 0, max: 1 },
});

const sheets: Record<string, Sheet | undefined> = {
  bolts: variants(1, 4),
  'cel-bursts': variants(2),
  'cel-explosion': once(5, 5),
  'cel-flame': looping(8, 4),
  'cel-puffs': variants(2),
  'cel-smoke': once(5, 4),
  coin: looping(4, 3),
  debris: variants(2),
  explosion: once(6, 6),
  'explosion-grey': once(5, 5),
  flame: looping(12, 4),
  'flame-grey': looping(8, 4),
  'hit-lights': variants(3, 1),
  'muzzle-flash': variants(2),
  'muzzle-star': variants(2),
  runes: variants(4),
  smoke: once(6, 6),
  'snow-clumps': variants(2),
  'snow-crystals': variants(2),
  snowflakes: variants(2),
  splash: once(4, 2),
  'splash-crown': once(4, 4),
  wisps: variants(2),
  zaps: variants(2),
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
