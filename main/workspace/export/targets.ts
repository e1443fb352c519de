/** The files of each kind of export, for the command and the editor alike. `path` is the main one. */
import { basename, dirname, extname, join } from 'node:path';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { Effect } from '../../../modules/format/effect';
import { atlasJson, type BakedSheet, frameName } from '../../../modules/authoring/sheet/atlas-json';
import { unityLimits } from '../../../modules/authoring/unity/limits';
import type { Note } from '../../../modules/base/report';
import { portablePath } from '../files/portable-path';
import { readRegularFile } from '../files/read-file';
import type { Outputs } from '../files/write-outputs';

export interface Exported {
  readonly files: Outputs;
  /** One line on what was made. */
  readonly summary: string;
  readonly notes: readonly Note[];
}

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

export async function bundleFiles(effect: Effect, path: string, readBytes: ReadBytes, atlas = true): Promise<Exported> {
  const { writeBundle } = await import('../../../modules/authoring/write-bundle');
  const { bytes, files, atlases } = await writeBundle(effect, readBytes, { atlas });
  const kilobytes = Math.ceil(bytes.length / 1000).toLocaleString('en-US');
  const sharing = atlases.map((sprites) => `; ${sprites.length} sprites share an atlas`).join('');
  const summary = `${kilobytes} kB, with the effect and ${counted(files, 'file')}${sharing}`;
  return { files: new Map([[basename(path), bytes]]), summary, notes: [] };
}

export async function unityFiles(effect: Effect, path: string, readBytes: ReadBytes): Promise<Exported> {
  const { exportPrefab } = await import('../../../modules/authoring/unity/export/export-prefab');
  const readFormer = (file: string): Promise<Uint8Array | undefined> =>
    readRegularFile(join(dirname(path), file), unityLimits.textBytes).catch(() => undefined);
  const { files, notes } = await exportPrefab(effect, portablePath(path), readBytes, readFormer);
  return { files, summary: `a prefab and ${counted(files.size - 1, 'other file')}`, notes };
}

export function sheetFiles(sheet: BakedSheet, path: string): Exported {
  const stem = basename(path, extname(path));
  const nameOf = (i: number): string => (sheet.layout === 'sheet' ? basename(path) : frameName(stem, i, sheet.frames));
  const images = sheet.images.map((image, i): [string, Uint8Array] => [nameOf(i), Buffer.from(image, 'base64')]);
  const files = new Map<string, Uint8Array | string>(images).set(
    `${stem}.json`,
    atlasJson(sheet, stem, basename(path)),
  );
  const frames = `${counted(sheet.frames, sheet.loop ? 'looping frame' : 'frame')} of ${sheet.width}×${sheet.height}`;
  const where = sheet.layout === 'sheet' ? '' : ` from ${nameOf(0)} on,`;
  return {
    files,
    summary: `${frames} at ${Number(sheet.fps.toFixed(2))} fps,${where} and ${stem}.json`,
    notes: sheet.notes,
  };
}
