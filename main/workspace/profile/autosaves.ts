import { readdir, rm } from 'node:fs/promises';
import { uptime } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { FileAccess } from '../files/file-access';
import type { Autosave, LostWork, RecoveredWork } from '../../../modules/protocol/host-api';
import { readJson, writeJson } from './json-file';

const record = z.object({
  page: z.string().default(''),
  name: z.string(),
  text: z.string(),
  file: z.object({ path: z.string(), version: z.string() }).optional(),
  /** What the page could read when it wrote this. Restoring allows no more. */
  assets: z.array(z.string()),
  pid: z.int().positive(),
  time: z.number(),
});
type Stored = z.infer<typeof record>;

function isOfAnotherRunningEditor({ pid, time }: Stored): boolean {
  const isFromEarlierBoot = time < Date.now() - uptime() * 1000;
  if (pid === process.pid || isFromEarlierBoot) return false;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Copies of unsaved work, one for each tab, kept apart from the user's files. */
export class Autosaves {
  /** The ids of this editor's pages that are open. */
  readonly claimed = new Set<string>();
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly files: FileAccess,
  ) {}

  async write({ id, ...work }: Autosave): Promise<void> {
    if (work.file) this.files.checkWritable(work.file.path, 'saved');
    const assets = this.files.readableAssetsOf(work.text);
    const stored: Stored = { ...work, assets, pid: process.pid, time: Date.now() };
    await this.inTurn(() => writeJson(this.pathOf(id), stored));
  }

  discard(id: string): Promise<void> {
    return this.inTurn(() => rm(this.pathOf(id), { force: true }));
  }

  async discardLost(id: string): Promise<void> {
    const stored = await readJson(this.pathOf(id), record);
    if (stored && !this.isLive(stored)) await this.discard(id);
  }

  /** Newest first. */
  async lost(): Promise<LostWork[]> {
    const lost = (await this.all()).filter((stored) => !this.isLive(stored));
    return lost.map(({ id, name, time }) => ({ id, name, time })).sort((a, b) => b.time - a.time);
  }

  /** For when the open pages' work was saved or given up. */
  async discardClaimed(): Promise<void> {
    await this.writing;
    for (const { id, page } of await this.all()) if (this.claimed.has(page)) await this.discard(id);
  }

  async recover(id: string): Promise<RecoveredWork> {
    const stored = await readJson(this.pathOf(id), record);
    if (!stored) throw new Error('The autosave is no longer there. Another window may have restored or discarded it.');
    for (const asset of stored.assets) this.files.allowAsset(asset);
    if (stored.file) this.files.allowSaving(stored.file.path);
    return { text: stored.text, file: stored.file };
  }

  private async all(): Promise<(Stored & { id: string })[]> {
    const names = await readdir(this.folder).catch(() => []);
    const found = [];
    for (const id of names.filter((name) => name.endsWith('.json')).map((name) => basename(name, '.json'))) {
      const stored = await readJson(this.pathOf(id), record);
      if (stored) found.push({ id, ...stored });
    }
    return found;
  }

  private isLive(stored: Stored): boolean {
    return this.claimed.has(stored.page) || isOfAnotherRunningEditor(stored);
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  /** A removal must not overtake the write before it. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.writing.then(change);
    this.writing = done.catch(() => undefined);
    return done;
  }
}
