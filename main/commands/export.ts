import { Command } from 'commander';
import type { Effect } from '../../modules/prefab/effect';
import { readEffect } from '../files/read-effect';
import { choiceOption } from './options';

export interface ExportOptions {
  readonly out: string;
  readonly force?: boolean;
  readonly atlas: boolean;
}

/** Writes the effect that was read from `file`, and returns what to tell the user. */
type Exporter = (effect: Effect, file: string, options: ExportOptions) => Promise<string>;

/** Each is loaded when it is asked for. */
const targets: Record<string, () => Promise<Exporter>> = {
  bundle: async () => (await import('../export/to-bundle')).exportToBundle,
  unity: async () => (await import('../unity/export-file')).exportToUnity,
};

async function exportFile(file: string, { to, ...options }: ExportOptions & { to: string }): Promise<void> {
  const effect = await readEffect(file);
  const write = await targets[to]();
  console.log(await write(effect, file, options));
}

export const exportCommand = new Command('export')
  .description('write an effect in a form for games and other engines')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(choiceOption('--to <target>', 'what to write', Object.keys(targets)).makeOptionMandatory())
  .requiredOption('--out <path>', 'the file or folder to write')
  .option('--force', 'overwrites files that are there')
  .option('--no-atlas', 'bundle: leaves related sprites in files of their own')
  .action(exportFile);
