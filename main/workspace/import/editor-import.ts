import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import type { Choice } from '../../../modules/authoring/imported';
import { allSystems } from '../../../modules/format/effect';
import { serializeEffect } from '../../../modules/format/write';
import type { FileAccess } from '../files/file-access';
import { writeOutputs } from '../files/write-outputs';
import type { ImportedEffect, ImportedEffects, OpenedFile } from '../../../modules/protocol/host-api';
import type { OpenedSet } from '../unity/import-set';
import type { ReadImport } from './read-import';

/** The editor imports in two steps, so that a bad file is refused before the user is asked where to save it. */
export class EditorImport {
  private pending?: ReadImport;
  /** A package or a scene, whose effects the user has yet to pick from. */
  private several?: OpenedSet;
  private folder?: string;

  constructor(private readonly files: FileAccess) {}

  /** Takes only a path that came from the user, and gives it back. */
  async read(chosenPath: string): Promise<string> {
    const { importKindOf, readImport } = await import('./read-import');
    const { openSet } = await import('../unity/import-set');
    const kind = await importKindOf(chosenPath);
    const isSet = kind === 'unityScene' || kind === 'unityPackage';
    await this.take(await (isSet ? openSet(chosenPath, kind) : readImport(chosenPath)));
    return chosenPath;
  }

  /** For a file that was dropped in a browser. Gives its name back. */
  async readSent(name: string, bytes: Uint8Array): Promise<string> {
    const { readSentImport } = await import('./read-import');
    const { unityKindOf } = await import('../../../modules/authoring/recognize/recognize');
    const { openPackage } = await import('../unity/import-set');
    const isPackage = unityKindOf(bytes.subarray(0, 4096), name) === 'unityPackage';
    await this.take(await (isPackage ? openPackage : readSentImport)(bytes, name));
    return name;
  }

  /** None where there is nothing to pick. */
  get choices(): Choice[] {
    return this.several?.set.choices ?? [];
  }

  async pick(name: string): Promise<void> {
    const { readOne } = await import('../unity/import-set');
    await this.take(await readOne(this.holding([name]), name));
  }

  /** Takes only a path that came from the user, and gives it back. */
  allowFolder(chosenPath: string): string {
    return (this.folder = chosenPath);
  }

  /** The user has agreed to replace nothing, so they go where there is nothing. `open` allows the folder to be listed. */
  async saveSeveral(names: readonly string[], open: (folder: string) => Promise<string>): Promise<ImportedEffects> {
    const [opened, chosen] = [this.holding(names), this.folder];
    if (chosen === undefined) throw new Error('No folder was chosen to import to.');
    this.several = this.folder = undefined;
    const own = join(chosen, basename(opened.file, extname(opened.file)).replace(/^\.+|[\\:]/g, '_'));
    let folder = (await readdir(chosen).catch(() => [])).length > 0 ? own : chosen;
    for (let copy = 2; folder !== chosen && existsSync(folder); copy++) folder = `${own} ${copy}`;
    const { notesOf, readEffects } = await import('../unity/import-set');
    const read = await readEffects(opened, [...new Set(names)], folder, () => false);
    await writeOutputs(folder, read.outputs, false, opened.sources);
    const file = (await this.files.open(join(folder, read.effects[0].file))) as OpenedFile;
    return { file, folder: await open(folder), effects: read.effects.length, notes: notesOf(read) };
  }

  /** The user has agreed to replace the effect's file and no other, so its textures go in a new folder. */
  async save(requestedPath: string): Promise<ImportedEffect> {
    const path = this.files.checkWritable(requestedPath, 'saved');
    if (!this.pending) throw new Error('No file was chosen to import.');
    const { pending } = this;
    this.pending = undefined;
    const { placedBeside } = await import('../unity/import-file');
    const { effect, files, notes } = placedBeside(path, pending, existsSync);
    const outputs = new Map([...files, [basename(path), serializeEffect(effect)]]);
    await writeOutputs(dirname(path), outputs, [path], pending.sources);
    return { file: (await this.files.open(path)) as OpenedFile, systems: allSystems(effect).length, notes };
  }

  private async take(read: ReadImport | OpenedSet): Promise<void> {
    [this.pending, this.several] = 'set' in read ? [undefined, read] : [read, undefined];
    if (this.choices.length === 1) await this.pick(this.choices[0].name);
  }

  private holding(names: readonly string[]): OpenedSet {
    const known = new Set(this.choices.map(({ name }) => name));
    if (names.length === 0 || !names.every((name) => known.has(name)))
      throw new Error('No file with those effects was chosen to import.');
    return this.several!;
  }
}
