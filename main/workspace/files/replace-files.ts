/** The one place where files are written. */
import { renameSync, rmSync, type Stats } from 'node:fs';
import { copyFile, link, lstat, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError } from './file-error';
import { temporaryPath } from './temporary';

export interface NewFile {
  readonly path: string;
  /** `null` removes the file. */
  readonly content: string | Uint8Array | null;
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
  const former = (file.former = temporaryPath(dirname(file.path)));
  await link(file.path, former).catch(() => copyFile(file.path, former));
}

/** With no pause, so that no signal is handled half way. */
function moveIntoPlace(files: readonly Staged[]): void {
  for (const [index, { filled, path, content }] of files.entries()) {
    try {
      if (content === null) rmSync(path);
      else renameSync(filled, path);
    } catch (error) {
      for (const done of files.slice(0, index)) {
        if (done.former) renameSync(done.former, done.path);
        else rmSync(done.path);
      }
      throw fileError(path, 'saved', error);
    }
  }
}

/** Replaces all of the files or none: each is on the disk in full, beside its place, before the first is renamed. */
export async function replaceFiles(files: readonly NewFile[]): Promise<void> {
  const staged = files.map((file): Staged => ({ ...file, filled: temporaryPath(dirname(file.path)) }));
  const clear = (): void => {
    for (const path of staged.flatMap(({ filled, former }) => [filled, former ?? []].flat())) {
      rmSync(path, { force: true });
    }
  };
  const forget = onExit(clear);
  try {
    for (const file of staged) {
      await stage(file, file !== staged.at(-1)).catch((error) => Promise.reject(fileError(file.path, 'saved', error)));
    }
    moveIntoPlace(staged);
  } finally {
    forget();
    clear();
  }
}
