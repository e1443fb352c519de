import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { Command, Option } from 'commander';
import { allSystems } from '../../../modules/format/effect';
import { serializeEffect } from '../../../modules/format/write';
import { formatNotes } from '../../../modules/base/report';
import { isWithin } from '../../workspace/files/project';
import { writeOutputs } from '../../workspace/files/write-outputs';
import type { ReadImport } from '../../workspace/import/read-import';
import type { PickOptions } from './import-set';

interface Options extends PickOptions {
  out?: string;
  project?: string;
  list?: boolean;
  force?: boolean;
  json?: boolean;
}

const isEffectPath = (path: string): boolean => extname(path).toLowerCase() === '.vfx';

/** An export gives the prefab's own files a folder of the same name. */
const holdsSources =
  ({ sources }: Pick<ReadImport, 'sources'>) =>
  (folder: string): boolean =>
    existsSync(folder) && sources.some((source) => isWithin(realpathSync(folder), source));

async function writeEffect(read: ReadImport, out: string, { force = false, json }: Options): Promise<void> {
  const { placedBeside } = await import('../../workspace/unity/import-file');
  const { effect, files, notes } = placedBeside(out, read, holdsSources(read));
  const outputs = new Map([...files, [basename(out), serializeEffect(effect)]]);
  const systems = allSystems(effect).length;
  await writeOutputs(dirname(out), outputs, force, read.sources);
  if (json) console.log(JSON.stringify({ systems, files: [...outputs.keys()], notes }, null, 2));
  else console.log(`Imported ${systems} ${systems === 1 ? 'system' : 'systems'} into ${out}.\n${formatNotes(notes)}`);
}

async function importFile(file: string, options: Options, command: Command): Promise<void> {
  const { out, project, list, effect, json } = options;
  const refuse = (message: string): never => command.error(`error: ${message}`);
  const { importKindOf, readImport } = await import('../../workspace/import/read-import');
  const kind = await importKindOf(file);
  if (kind !== 'unityScene' && kind !== 'unityPackage') {
    if (list || effect) refuse(`--list and --effect are for a Unity package or scene, and ${file} is one effect`);
    // It also keeps a slip of the keyboard from overwriting the file that is imported.
    if (!out || !isEffectPath(out)) return refuse('--out needs a name that ends in .vfx');
    return writeEffect(await readImport(file, project), out, options);
  }
  if (project && kind === 'unityPackage') refuse('--project is not for a package, which holds its own files');
  const { openSet, readOne } = await import('../../workspace/unity/import-set');
  const { importIntoFolder, listOf, picked } = await import('./import-set');
  const opened = await openSet(file, kind, project);
  const { choices, notes } = opened.set;
  if (list && json) return console.log(JSON.stringify({ effects: choices, notes }, null, 2));
  if (list) return console.log([listOf(opened), ...(notes.length > 0 ? [formatNotes(notes)] : [])].join('\n'));
  const names = picked(opened, options);
  if (!out) return refuse('--out needs a folder, or for one effect a name that ends in .vfx');
  if (!isEffectPath(out)) return importIntoFolder(opened, names, { ...options, out }, holdsSources(opened));
  if (names.length > 1) refuse(`--out needs a folder for ${names.length} effects`);
  return writeEffect(await readOne(opened, names[0]), out, options);
}

export const importCommand = new Command('import')
  .description('convert an effect of Unity, Babylon.js or three.quarks, and report what was approximated or left out')
  .argument(
    '<file>',
    'a .unitypackage, a .prefab or .unity scene within its Unity project, or the .json of a Babylon.js particle system or of three.quarks',
  )
  .option('--out <path>', 'the .vfx to write, or a folder for several; textures and meshes go in a folder beside them')
  .option('--list', 'lists the effects of a package or a scene, and writes nothing')
  .addOption(new Option('--all', 'takes every effect of a package or a scene').conflicts('effect'))
  .option('--effect <name>', 'takes this one; can be repeated', (name, names: string[] = []) => [...names, name])
  .option('--project <folder>', 'where to look for its materials, textures and meshes; found from the file unless told')
  .option('--force', 'overwrites files that are there')
  .option('--json', 'prints the report as JSON')
  .action(importFile);
