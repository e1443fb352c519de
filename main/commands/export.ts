import { Command } from 'commander';
import type { Effect } from '../../modules/prefab/effect';
import { parseEffect } from '../../modules/prefab/read';
import { readEffectText } from '../files/read-file';
import { choiceOption } from './options';

export interface ExportOptions {
  readonly out: string;
  readonly force?: boolean;
}

/** Writes the effect that was read from `file`, and returns what to tell the user. */
type Exporter = (effect: Effect, file: string, options: ExportOptions) => Promise<string>;

/** Each is loaded when it is asked for. */
const targets: Record<string, () => Promise<Exporter>> = {
  unity: async () => (await import('../unity/export-file')).exportToUnity,
};

async function exportFile(file: string, { to, ...options }: ExportOptions & { to: string }): Promise<void> {
  const effect = parseEffect(await readEffectText(file), file);
  const write = await targets[to]();
  console.log(await write(effect, file, options));
}

export const exportCommand = new Command('export')
  .description('write an effect in a form for games and other engines')
  .argument('<file>', 'a .vfx effect')
  .addOption(choiceOption('--to <target>', 'what to write', Object.keys(targets)).makeOptionMandatory())
  .requiredOption('--out <path>', 'the file or folder to write')
  .option('--force', 'overwrites files that are there')
  .action(exportFile);
