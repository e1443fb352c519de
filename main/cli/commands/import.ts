import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { allSystems } from '../../../modules/format/effect';
import { serializeEffect } from '../../../modules/format/write';
import { formatNotes } from '../../../modules/base/report';
import { isWithin } from '../../workspace/files/project';
import { writeOutputs } from '../../workspace/files/write-outputs';

interface Options {
  out: string;
  project?: string;
  force?: boolean;
  json?: boolean;
}

/** Also keeps a slip of the keyboard from overwriting the file that is imported. */
function effectPath(text: string): string {
  if (extname(text).toLowerCase() !== '.vfx') throw new InvalidArgumentError('Expected a name that ends in .vfx.');
  return text;
}

async function importFile(file: string, { out, project, force = false, json }: Options): Promise<void> {
  const { placedBeside } = await import('../../workspace/unity/import-file');
  const { readImport } = await import('../../workspace/import/read-import');
  const read = await readImport(file, project);
  // An export gives the prefab's own files a folder of the same name.
  const holdsSources = (folder: string): boolean =>
    existsSync(folder) && read.sources.some((source) => isWithin(realpathSync(folder), source));
  const { effect, files, notes } = placedBeside(out, read, holdsSources);
  const outputs = new Map([...files, [basename(out), serializeEffect(effect)]]);
  const systems = allSystems(effect).length;
  await writeOutputs(dirname(out), outputs, force, read.sources);
  if (json) console.log(JSON.stringify({ systems, files: [...outputs.keys()], notes }, null, 2));
  else console.log(`Imported ${systems} ${systems === 1 ? 'system' : 'systems'} into ${out}.\n${formatNotes(notes)}`);
}

export const importCommand = new Command('import')
  .description('convert an effect of Unity, Babylon.js or three.quarks, and report what was approximated or left out')
  .argument(
    '<file>',
    'a .prefab, within its Unity project, or the .json of a Babylon.js particle system or of three.quarks',
  )
  .requiredOption('--out <file>', 'the .vfx to write; textures and meshes go in a folder beside it', effectPath)
  .option('--project <folder>', 'where to look for its materials, textures and meshes; found from the file unless told')
  .option('--force', 'overwrites files that are there')
  .option('--json', 'prints the report as JSON')
  .action(importFile);
