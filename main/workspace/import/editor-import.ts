import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { allSystems } from '../../../modules/format/effect';
import { serializeEffect } from '../../../modules/format/write';
import type { FileAccess } from '../files/file-access';
import { writeOutputs } from '../files/write-outputs';
import type { ImportedEffect, OpenedFile } from '../../../modules/protocol/host-api';
import type { ReadImport } from './read-import';

/** The editor imports in two steps, so that a bad file is refused before the user is asked where to save it. */
export class EditorImport {
  private pending?: ReadImport;

  constructor(private readonly files: FileAccess) {}

  /** Takes only a path that came from the user, and gives it back. */
  async read(chosenPath: string): Promise<string> {
    const { readImport } = await import('./read-import');
    this.pending = await readImport(chosenPath);
    return chosenPath;
  }

  /** For a file that was dropped in a browser. Gives its name back. */
  async readSent(name: string, bytes: Uint8Array): Promise<string> {
    const { readSentImport } = await import('./read-import');
    this.pending = await readSentImport(bytes, name);
    return name;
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
}
