import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { Command, Option } from 'commander';
import type { Effect } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import { exportExtensions, type ExportTarget } from '../../../modules/format/file-kinds';
import { referencedFiles, resolveReference } from '../../../modules/format/references';
import { formatNotes } from '../../../modules/base/report';
import { Capturer } from '../../server/capture/capturer';
import { bundleFiles, type Exported, sheetFiles, unityFiles } from '../../workspace/export/targets';
import { readerFor } from '../../workspace/files/asset-reader';
import { effectExtensions, hasExtension } from '../../workspace/files/file-types';
import { portablePath } from '../../workspace/files/portable-path';
import { readEffect } from '../../workspace/files/read-effect';
import { writeOutputs } from '../../workspace/files/write-outputs';
import { choiceOption } from './options';
import { type SheetFlags, sheetFlags, sheetOptionsOf } from './sheet-options';

interface Options extends SheetFlags {
  readonly to: ExportTarget;
  readonly out: string;
  readonly force?: boolean;
  readonly atlas: boolean;
}

const ownOptions: Record<ExportTarget, Option[]> = {
  bundle: [new Option('--no-atlas', 'Leaves related sprites in files of their own.')],
  sheet: sheetFlags,
  unity: [],
};

async function bake(effect: Effect, file: string, path: string, flags: SheetFlags): Promise<Exported> {
  const sheet = sheetOptionsOf(flags);
  const capturer = await Capturer.start();
  try {
    return sheetFiles(await capturer.bake({ effect, sheet, api: flags.api }, file), path);
  } finally {
    await capturer.close();
  }
}

/** `out` is the main file, or else its folder. A bundle may take any name, since it is known by its first bytes. */
async function pathOf(file: string, to: ExportTarget, out: string): Promise<string> {
  const extension = exportExtensions[to];
  const isFolder = !/\.[a-z]\w*$/i.test(out) || (await stat(out).catch(() => undefined))?.isDirectory();
  if (isFolder) return join(out, `${basename(file, extname(file))}.${extension}`);
  if (to === 'bundle' ? hasExtension(out, effectExtensions) : !hasExtension(out, [extension])) {
    throw new EffectError(
      `--out: ${out} is named as another kind of file. End it in .${extension}, or in / for a folder.`,
    );
  }
  return out;
}

async function exportFile(
  file: string,
  { to, out, force = false, atlas, ...flags }: Options,
  command: Command,
): Promise<void> {
  for (const [target, options] of Object.entries(ownOptions)) {
    const given = options.find((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
    if (given && target !== to) throw new EffectError(`${given.long} goes with --to ${target}.`);
  }
  const path = await pathOf(file, to, out);
  const effect = await readEffect(file);
  const { files, summary, notes } = await {
    bundle: () => bundleFiles(effect, path, readerFor(effect, file), atlas),
    sheet: () => bake(effect, file, path, flags),
    unity: () => unityFiles(effect, path, readerFor(effect, file)),
  }[to]();
  const sources = referencedFiles(effect).map((reference) => resolveReference(portablePath(file), reference));
  await writeOutputs(dirname(path), files, force, sources);
  console.log(`Wrote ${files.has(basename(path)) ? path : dirname(path)}: ${summary}.`);
  if (to === 'unity' || notes.length > 0) console.log(formatNotes(notes));
}

export const exportCommand = new Command('export')
  .description('write an effect in a form for games and other engines')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(choiceOption('--to <target>', 'what to write', Object.keys(ownOptions)).makeOptionMandatory())
  .requiredOption('--out <path>', 'the file to write, or a folder for it')
  .option('--force', 'overwrites files that are there')
  .action(exportFile);

for (const [target, options] of Object.entries(ownOptions)) {
  for (const option of options) exportCommand.addOption(option.helpGroup(`With --to ${target}:`));
}
