import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { portablePath } from '../files/portable-path';
import { clearLeftovers, temporaryPath } from '../files/temporary';
import { versionOf } from '../files/version-of';
import { type Outputs, writeOutputs } from '../files/write-outputs';

/**
 * Holds the files of opened bundles, and those dropped in a browser, until their effect is saved. Each editor has a
 * folder of its own, which goes when the editor has ended and no autosave refers to it.
 */
export class DroppedFolder {
  /** Settles once the folders of ended editors are gone. */
  readonly cleared: Promise<unknown>;
  private readonly own: string;

  constructor(
    readonly path: string,
    private readonly autosaveFolder: string,
  ) {
    this.own = temporaryPath(path);
    this.cleared = clearLeftovers(path, (name) => this.isInAnAutosave(name));
  }

  /** Returns the folder that they are in. */
  async keep(files: Outputs): Promise<string> {
    const contents = [...files].map(([name, bytes]) => name + versionOf(bytes));
    const folder = join(this.own, versionOf(contents.join()).slice(0, 16));
    if (!existsSync(this.own)) process.once('exit', () => this.clearOwn());
    await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
    await writeOutputs(folder, files, true);
    return portablePath(folder);
  }

  private clearOwn(): void {
    if (!this.isInAnAutosave(basename(this.own))) rmSync(this.own, { recursive: true, force: true });
  }

  private isInAnAutosave(name: string): boolean {
    try {
      const autosaves = readdirSync(this.autosaveFolder).filter((file) => file.endsWith('.json'));
      return autosaves.some((file) => readFileSync(join(this.autosaveFolder, file), 'utf8').includes(name));
    } catch {
      // What cannot be read may refer to it.
      return existsSync(this.autosaveFolder);
    }
  }
}
