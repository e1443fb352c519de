/** The files of each kind of export, for the command and the editor alike. `path` is the main one. */
import { counted } from '../../../modules/base/counted';
import { basename, dirname, extname, join } from 'node:path';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import type { Effect } from '../../../modules/format/effect';
import { atlasJson, type BakedSheet, frameName } from '../../../modules/authoring/sheet/atlas-json';
import { unityLimits } from '../../../modules/authoring/unity/limits';
import { limits } from '../../../modules/base/limits';
import type { Note } from '../../../modules/base/report';
import { portablePath } from '../files/portable-path';
import { readRegularFile } from '../files/read-file';
import { usedFiles } from '../files/used-files';
import type { Changes } from '../files/write-outputs';
import { checkFiles } from './check-files';

export type Target =
  | { readonly target: 'bundle'; readonly atlas?: boolean }
  | { readonly target: 'unity' }
  | { readonly target: 'sheet'; bake(): Promise<BakedSheet> };

interface Made {
  readonly files: Changes;
  /** One line on what was made. */
  readonly summary: string;
  readonly notes: readonly Note[];
}

export interface Exported extends Made {
  /** The file that stands for it: the main one, or the atlas of a sequence. */
  readonly name: string;
  /** The references of the textures and models that went into it, and of the models' parts. */
  readonly taken: readonly string[];
}

export const kilobytes = (bytes: number): string => Math.ceil(bytes / 1000).toLocaleString('en-US');

async function bundleFiles(effect: Effect, path: string, readBytes: ReadBytes, atlas = true): Promise<Made> {
  const { writeBundle } = await import('../../../modules/authoring/write-bundle');
  const { bytes, files, atlases, notes } = await writeBundle(effect, readBytes, { atlas });
  const sharing = atlases.map((sprites) => `; ${sprites.length} sprites share an atlas`).join('');
  const summary = `${kilobytes(bytes.length)} kB, with the effect and ${counted(files, 'file')}${sharing}`;
  return { files: new Map([[basename(path), bytes]]), summary, notes };
}

async function unityFiles(effect: Effect, path: string, readBytes: ReadBytes): Promise<Made> {
  const { exportPrefab } = await import('../../../modules/authoring/unity/export/export-prefab');
  const readFormer = (file: string): Promise<Uint8Array | undefined> =>
    readRegularFile(join(dirname(path), file), unityLimits.textBytes).catch(() => undefined);
  const { files, notes } = await exportPrefab(effect, portablePath(path), readBytes, readFormer);
  return { files, summary: `a prefab and ${counted(files.size - 1, 'other file')}`, notes };
}

/** The frames of the sequence that is there, if Kunai wrote one. */
async function formerFrames(folder: string, stem: string): Promise<string[]> {
  try {
    const { meta } = JSON.parse(String(await readRegularFile(join(folder, `${stem}.json`), limits.fileBytes)));
    const frames = meta.app === 'Kunai' && !meta.image ? Math.min(meta.frameCount, limits.sheetFrames) : 0;
    return Array.from({ length: frames }, (_, i) => frameName(stem, i, frames));
  } catch {
    return [];
  }
}

async function sheetFiles(sheet: BakedSheet, path: string): Promise<Made> {
  const stem = basename(path, extname(path));
  const nameOf = (i: number): string => (sheet.layout === 'sheet' ? basename(path) : frameName(stem, i, sheet.frames));
  const images = sheet.images.map((image, i): [string, Uint8Array] => [nameOf(i), Buffer.from(image, 'base64')]);
  // An engine that takes a sequence by its numbers would play on into a longer one's last frames.
  const former = sheet.layout === 'sheet' ? [] : await formerFrames(dirname(path), stem);
  const files = new Map<string, Uint8Array | string | null>([
    ...former.map((name) => [name, null] as const),
    ...images,
    [`${stem}.json`, atlasJson(sheet, stem, basename(path))],
  ]);
  const frames = `${counted(sheet.frames, sheet.loop ? 'looping frame' : 'frame')} of ${sheet.width}×${sheet.height}`;
  const rest = sheet.layout === 'sheet' ? `and ${stem}.json` : `from ${nameOf(0)} on`;
  return { files, summary: `${frames} at ${Number(sheet.fps.toFixed(2))} fps, ${rest}`, notes: sheet.notes };
}

/** Refuses an effect with a texture or model that does not load. */
export async function exportFiles(effect: Effect, readBytes: ReadBytes, path: string, to: Target): Promise<Exported> {
  await checkFiles(effect, readBytes);
  const read = new Set<string>();
  const made = await (to.target === 'sheet'
    ? sheetFiles(await to.bake(), path)
    : to.target === 'bundle'
      ? bundleFiles(effect, path, readBytes, to.atlas)
      : unityFiles(effect, path, (reference) => (read.add(reference), readBytes(reference))));
  const used = (await usedFiles(effect, readBytes)).map(({ reference }) => reference);
  return {
    ...made,
    name: made.files.has(basename(path)) ? basename(path) : [...made.files.keys()].at(-1)!,
    // A prefab has no place for some of them.
    taken: to.target === 'unity' ? used.filter((reference) => read.has(reference)) : used,
  };
}
