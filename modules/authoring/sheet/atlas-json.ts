/** The files of a baked sheet. The atlas is TexturePacker's "JSON (Hash)", with Aseprite's frame durations. */
import type { Note } from '../../base/report';
import type { SheetOptions } from './sheet-options';
import { gridOf, type Plan } from './timing';

export interface BakedSheet extends Plan, Pick<SheetOptions, 'layout' | 'width' | 'height' | 'blending'> {
  /** PNG files in Base64: the sheet, or each frame. */
  readonly images: readonly string[];
  readonly loop: boolean;
  /** Where the effect's origin is, in shares of a frame from its top left. */
  readonly pivot: { readonly x: number; readonly y: number };
  /** Of a view with no perspective. */
  readonly pixelsPerMeter?: number;
  readonly notes: readonly Note[];
}

const short = (value: number): number => Number(value.toFixed(4));

export function frameName(stem: string, frame: number, frames: number): string {
  return `${stem}_${String(frame).padStart(Math.max(3, String(frames - 1).length), '0')}.png`;
}

export function atlasJson(sheet: BakedSheet, stem: string, image = `${stem}.png`): string {
  const { frames, width: w, height: h, loop, blending } = sheet;
  const grid = sheet.layout === 'sheet' ? gridOf(frames, sheet) : undefined;
  const names = Array.from({ length: frames }, (_, i) => frameName(stem, i, frames));
  const pivot = { x: short(sheet.pivot.x), y: short(sheet.pivot.y) };
  const entryOf = (i: number): object => ({
    frame: { x: 0, y: 0, ...grid?.cornerOf(i), w, h },
    rotated: false,
    trimmed: false,
    spriteSourceSize: { x: 0, y: 0, w, h },
    sourceSize: { w, h },
    // Phaser reads the first, and PixiJS the second.
    pivot,
    anchor: pivot,
    duration: short(1000 / sheet.fps),
  });
  const meta = {
    app: 'Kunai',
    ...(grid && { image, size: { w: grid.width, h: grid.height }, columns: grid.columns, rows: grid.rows }),
    format: 'RGBA8888',
    scale: '1',
    premultipliedAlpha: false,
    blending,
    frameCount: frames,
    fps: short(sheet.fps),
    loop,
    start: short(sheet.start),
    pixelsPerMeter: sheet.pixelsPerMeter && short(sheet.pixelsPerMeter),
    frameTags: [{ name: stem, from: 0, to: frames - 1, direction: 'forward' }],
  };
  const entries = Object.fromEntries(names.map((name, i) => [name, entryOf(i)]));
  return `${JSON.stringify({ frames: entries, animations: { [stem]: names }, meta }, null, 2)}\n`;
}
