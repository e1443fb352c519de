import { basename, dirname, extname, join } from 'node:path';
import { Command, Option } from 'commander';
import type { Effect } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import { exportExtensions, type ExportTarget } from '../../../modules/format/file-kinds';
import type { BakedSheet } from '../../../modules/authoring/sheet/atlas-json';
import { formatNotes } from '../../../modules/base/report';
import { CapturerOnDemand } from '../../server/capture/capturer-on-demand';
import type { FolderExportRequest } from '../../workspace/export/export-folder';
import { exportFiles } from '../../workspace/export/targets';
import { sourceOf } from '../../workspace/files/asset-reader';
import { effectExtensions, hasExtension } from '../../workspace/files/file-types';
import { printable } from '../../workspace/files/file-error';
import { readEffect } from '../../workspace/files/read-effect';
import { sourceFiles } from '../../workspace/files/used-files';
import { writeOutputs } from '../../workspace/files/write-outputs';
import { allowedFolders, allowOption, requireConsent } from './consent';
import { exportFolder } from './export-folder';
import { isFolder } from './is-folder';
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
  readonly separate?: boolean;
  readonly json?: boolean;
}

const ownOptions: Record<ExportTarget, Option[]> = {
  bundle: [
    new Option('--no-atlas', 'Leaves related sprites in files of their own.'),
    new Option('--separate', 'For a folder: one .vfxb for each effect, with its own copy of each texture.'),
  ],
  sheet: sheetFlags,
  unity: [],
};

/** `out` is the main file, or else its folder. A bundle may take any name, since it is known by its first bytes. */
async function pathOf(file: string, to: ExportTarget, out: string): Promise<string> {
  const extension = exportExtensions[to];
  if (!/\.[a-z]\w*$/i.test(out) || (await isFolder(out)))
    return join(out, `${basename(file, extname(file))}.${extension}`);
  if (to === 'bundle' ? hasExtension(out, effectExtensions) : !hasExtension(out, [extension])) {
    throw new EffectError(
      `--out: ${out} is named as another kind of file. End it in .${extension}, or in / for a folder.`,
    );
  }
  return out;
}

type Bake = (effect: Effect, file: string) => Promise<BakedSheet>;

const prepared = (effect: Effect, options: Options): Effect => withSignals(withParameters(effect, options), options);

async function exportFile(file: string, options: Options, bake: Bake): Promise<void> {
  const { to, out, force = false, allow, atlas, json } = options;
  const path = await pathOf(file, to, out);
  const effect = prepared(await readEffect(file), options);
  const source = await sourceOf(effect, file);
  await requireConsent(source, allow);
  const { files, name, summary, taken, notes } = await exportFiles(
    effect,
    source.readBytes,
    path,
    to === 'sheet' ? { target: to, bake: () => bake(effect, file) } : { target: to, atlas },
  );
  await writeOutputs(dirname(path), files, force, await sourceFiles(source));
  if (json) {
    const written = [...files].flatMap(([each, content]) => (content === null ? [] : each));
    const effects = [{ name: basename(file), output: name, notes }];
    return console.log(JSON.stringify({ effects, files: written }, null, 2));
  }
  console.log(`Wrote ${join(dirname(path), name)}: ${summary}.`);
  if (taken.length > 0)
    console.log(['Files taken:', ...taken.map((reference) => printable(`  ${reference}`))].join('\n'));
  if (to === 'unity' || notes.length > 0) console.log(formatNotes(notes));
}

function folderRequest(folder: string, options: Options, bake: Bake): FolderExportRequest {
  const { to, out, allow, atlas, separate } = options;
  if (hasExtension(out, Object.values(exportExtensions)))
    throw new EffectError(`--out: ${out} is named as a file, and the export of a folder is a folder.`);
  return {
    folder,
    out,
    to: to === 'sheet' ? { target: to, bake } : { target: to, atlas, separate },
    allowed: allowedFolders(allow),
    prepare: (effect) => prepared(effect, options),
  };
}

async function exportPath(path: string, options: Options, command: Command): Promise<void> {
  for (const [target, flags] of Object.entries(ownOptions)) {
    const given = flags.find((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
    if (given && target !== options.to) throw new EffectError(`${given.long} goes with --to ${target}.`);
  }
  const browser = new CapturerOnDemand();
  const { to, out, force, allow, atlas, separate, json, variant, set, signal, ...sheetOnly } = options;
  const sheet = to === 'sheet' ? sheetOptionsOf(sheetOnly) : undefined;
  const bake: Bake = (effect, file) =>
    browser.use((capturer) => capturer.bake({ effect, sheet: sheet!, api: options.api }, file));
  try {
    if (await isFolder(path)) await exportFolder(folderRequest(path, options, bake), options);
    else await exportFile(path, options, bake);
  } finally {
    await browser.close();
  }
}

export const exportCommand = new Command('export')
  .description('write an effect, or a folder of them, in a form for games and other engines')
  .argument('<file>', 'a .vfx effect, a .vfxb bundle, or a folder of effects')
  .addOption(choiceOption('--to <target>', 'what to write', Object.keys(ownOptions)).makeOptionMandatory())
  .requiredOption('--out <path>', 'the file to write, or a folder for it')
  .option('--force', 'overwrites files that are there')
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .addOption(allowOption())
  .option('--json', 'prints what was written as JSON')
  .action(exportPath);

for (const [target, options] of Object.entries(ownOptions)) {
  for (const option of options) exportCommand.addOption(option.helpGroup(`With --to ${target}:`));
}
