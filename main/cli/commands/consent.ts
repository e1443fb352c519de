/** `--allow`, for the commands that put an effect's textures and models into a file. */
import { dirname } from 'node:path';
import { Option } from 'commander';
import { EffectError } from '../../../modules/base/effect-error';
import { assetsFolder } from '../../workspace/built-files';
import { describeOutside, type OutsideFile, outsideFiles } from '../../workspace/export/consent';
import { printable } from '../../workspace/files/file-error';
import type { EffectSource } from '../../workspace/files/used-files';

export const allowOption = (): Option =>
  new Option(
    '--allow <folder>',
    "takes files from this folder too, outside the effect's project; can be repeated",
  ).argParser((folder: string, earlier: string[] = []) => [...earlier, folder]);

/** A folder's name comes from the effect's author, and the advice may be pasted into a shell. */
const flagFor = (folder: string): string =>
  `--allow ${/^[\p{L}\p{N}_./\\:-]+$/u.test(folder) ? folder : /["$`!%]/.test(folder) ? 'FOLDER' : `"${folder}"`}`;

export function allowAdvice(files: readonly OutsideFile[]): string {
  const folders = [...new Set(files.map(({ path }) => dirname(path)))];
  return `To take ${files.length === 1 ? 'it' : 'them'}, add ${folders.map(flagFor).join(' ')}`;
}

/** An empty word, as from a shell variable that is not set, would stand for the current folder. */
export const allowedFolders = (allowed: readonly string[] = []): string[] => [
  assetsFolder(),
  ...allowed.filter(Boolean),
];

export async function requireConsent(source: EffectSource, allowed?: readonly string[]): Promise<void> {
  const { project, files } = await outsideFiles(source, allowedFolders(allowed));
  if (files.length === 0) return;
  const lines = [...describeOutside(source, { project, files }), `Nothing was written. ${allowAdvice(files)}`];
  throw new EffectError(lines.map(printable).join('\n'));
}
