/** The one place where files are written. */
import { renameSync, rmSync, type Stats } from 'node:fs';
import { copyFile, link, lstat, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError } from './file-error';
import { isWithin } from './project';
import { temporaryPath } from './temporary';

export interface NewFile {
  readonly path: string;
  /** `null` removes the file. */
  readonly content: string | Uint8Array | null;
}

/** Of a file or a folder. */
export interface Rename {
  readonly from: string;
  readonly to: string;
}

interface Staged extends NewFile {
  readonly filled: string;
  /** What was at `path`, while it may have to be put back. */
  former?: string;
}

async function fill(path: string, content: string | Uint8Array, old: Stats | undefined): Promise<void> {
  const handle = await open(path, 'wx');
  try {
    if (old?.isFile()) {
      // Not every disk has owners and modes, and only root may give a file away.
      await handle.chown(old.uid, old.gid).catch(() => undefined);
      await handle.chmod(old.mode).catch(() => undefined);
    }
    await handle.writeFile(content);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function stage(file: Staged, keepsFormer: boolean): Promise<void> {
  const old = await lstat(file.path).catch(() => undefined);
  if (file.content !== null) await fill(file.filled, file.content, old);
  if (!old || !keepsFormer) return;
  const former = (file.former = temporaryPath(dirname(file.filled)));
  await link(file.path, former).catch(() => copyFile(file.path, former));
}

/** With no pause, so that no signal is handled half way. */
function moveIntoPlace(files: readonly Staged[], renames: readonly Rename[]): void {
  const takeBack: (() => void)[] = [];
  const step = (path: string, change: () => void, undo: () => void): void => {
    try {
      change();
      takeBack.unshift(undo);
    } catch (error) {
      for (const earlier of takeBack) earlier();
      throw fileError(path, 'saved', error);
    }
  };
  for (const { filled, path, content, former } of files) {
    const change = (): void => (content === null ? rmSync(path) : renameSync(filled, path));
    step(path, change, () => (former ? renameSync(former, path) : rmSync(path)));
  }
  for (const { from, to } of renames) {
    const change = (): void => renameSync(from, to);
    step(to, change, () => renameSync(to, from));
  }
}

/**
 * Replaces all of the files or none: each is on the disk in full, beside its place, before the first is renamed. The
 * `renames` follow as part of the same change. `check` can throw to call it off, at the last moment.
 */
export async function replaceFiles(
  files: readonly NewFile[],
  renames: readonly Rename[] = [],
  check?: () => void,
): Promise<void> {
  // What waits in a folder that is renamed would go along with it.
  const besideOf = (path: string): string => dirname(renames.find(({ from }) => isWithin(from, path))?.from ?? path);
  const staged = files.map((file): Staged => ({ ...file, filled: temporaryPath(besideOf(file.path)) }));
  const clear = (): void => {
    for (const path of staged.flatMap(({ filled, former }) => [filled, former ?? []].flat())) {
      rmSync(path, { force: true });
    }
  };
  const forget = onExit(clear);
  try {
    for (const file of staged) {
      const keepsFormer = file !== staged.at(-1) || renames.length > 0;
      await stage(file, keepsFormer).catch((error) => Promise.reject(fileError(file.path, 'saved', error)));
    }
    check?.();
    moveIntoPlace(staged, renames);
  } finally {
    forget();
    clear();
  }
}
