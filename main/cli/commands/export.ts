import { stat } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import { Command, Option } from 'commander';
import type { Effect } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import { exportExtensions, type ExportTarget } from '../../../modules/format/file-kinds';
import type { BakedSheet } from '../../../modules/authoring/sheet/atlas-json';
import type { SheetOptions } from '../../../modules/authoring/sheet/sheet-options';
import { formatNotes } from '../../../modules/base/report';
import { Capturer } from '../../server/capture/capturer';
import { exportFiles } from '../../workspace/export/targets';
import { sourceOf } from '../../workspace/files/asset-reader';
import { effectExtensions, hasExtension } from '../../workspace/files/file-types';
import { printable } from '../../workspace/files/file-error';
import { readEffect } from '../../workspace/files/read-effect';
import { sourceFiles } from '../../workspace/files/used-files';
import { writeOutputs } from '../../workspace/files/write-outputs';
import { allowOption, requireConsent } from './consent';
import { choiceOption } from './options';
import { type ParameterFlags, setOption, variantOption, withParameters } from './parameter-options';
import { type SheetFlags, sheetFlags, sheetOptionsOf } from './sheet-options';
import { type SignalFlags, signalOption, withSignals } from './signal-option';

interface Options extends SheetFlags, ParameterFlags, SignalFlags {
  readonly to: ExportTarget;
  readonly out: string;
  readonly force?: boolean;
  readonly allow?: string[];
  readonly atlas: boolean;
}

const ownOptions: Record<ExportTarget, Option[]> = {
  bundle: [new Option('--no-atlas', 'Leaves related sprites in files of their own.')],
  sheet: sheetFlags,
  unity: [],
};

async function bake(effect: Effect, file: string, sheet: SheetOptions, api: SheetFlags['api']): Promise<BakedSheet> {
  const capturer = await Capturer.start();
  try {
    return await capturer.bake({ effect, sheet, api }, file);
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
  { to, out, force = false, allow, atlas, variant, set, signal, ...flags }: Options,
  command: Command,
): Promise<void> {
  for (const [target, options] of Object.entries(ownOptions)) {
    const given = options.find((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
    if (given && target !== to) throw new EffectError(`${given.long} goes with --to ${target}.`);
  }
  const path = await pathOf(file, to, out);
  const effect = withSignals(withParameters(await readEffect(file), { variant, set }), { signal });
  const source = await sourceOf(effect, file);
  await requireConsent(source, allow);
  const { files, name, summary, taken, notes } = await exportFiles(
    effect,
    source.readBytes,
    path,
    to === 'sheet'
      ? { target: to, bake: () => bake(effect, file, sheetOptionsOf(flags), flags.api) }
      : { target: to, atlas },
  );
  await writeOutputs(dirname(path), files, force, await sourceFiles(source));
  console.log(`Wrote ${join(dirname(path), name)}: ${summary}.`);
  if (taken.length > 0)
    console.log(['Files taken:', ...taken.map((reference) => printable(`  ${reference}`))].join('\n'));
  if (to === 'unity' || notes.length > 0) console.log(formatNotes(notes));
}

export const exportCommand = new Command('export')
  .description('write an effect in a form for games and other engines')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(choiceOption('--to <target>', 'what to write', Object.keys(ownOptions)).makeOptionMandatory())
  .requiredOption('--out <path>', 'the file to write, or a folder for it')
  .option('--force', 'overwrites files that are there')
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .addOption(allowOption())
  .action(exportFile);

for (const [target, options] of Object.entries(ownOptions)) {
  for (const option of options) exportCommand.addOption(option.helpGroup(`With --to ${target}:`));
}
