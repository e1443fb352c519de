import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { UsedFile } from '../files/file-access';
import { readJson, writeJson } from './json-file';

const entries = z.array(z.object({ path: z.string(), unchosen: z.array(z.string()) }));
const longestList = 10;

/** The effects, or the folders, that were opened or saved last, newest first. */
export class RecentFiles extends EventEmitter<{ change: [] }> {
  private writing: Promise<void> = Promise.resolve();

  constructor(private readonly file: string) {
    super();
  }

  async list(): Promise<UsedFile[]> {
    await this.writing;
    return this.read();
  }

  add(used: UsedFile): Promise<void> {
    return this.change((list) => [used, ...list.filter(({ path }) => path !== used.path)].slice(0, longestList));
  }

  /** Takes the new paths by the old ones. */
  follow(moved: Readonly<Record<string, string>>): Promise<void> {
    return this.change((list) => list.map((used) => ({ ...used, path: moved[used.path] ?? used.path })));
  }

  clear(): Promise<void> {
    return this.change(() => []);
  }

  private async read(): Promise<UsedFile[]> {
    return (await readJson(this.file, entries)) ?? [];
  }

  private change(edit: (list: UsedFile[]) => UsedFile[]): Promise<void> {
    return (this.writing = this.writing.then(async () => {
      // A profile that cannot be written must not fail the open or save that is being noted.
      await writeJson(this.file, edit(await this.read())).catch((error: Error) => console.error(error.message));
      this.emit('change');
    }));
  }
}
