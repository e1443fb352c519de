import { resolve } from 'node:path';
import open from 'open';
import { readSavedEffect } from '../../workspace/files/read-effect';
import { scanFolder } from '../../workspace/folder/scan-folder';
import { kindOf } from '../../workspace/nearest-folder';
import { hasDisplay } from '../../server/browsers';
import { serveEditor } from '../../server/editor-server';
import { runDesktopEditor } from './desktop';

export interface StartOptions {
  /** Use a browser even where Electron would work. */
  browser?: boolean;
  /** Whether to open the address, as well as print it. */
  open: boolean;
}

/** Starts the editor in Electron, or else in a browser, saying why. */
export async function startEditor(file: string | undefined, options: StartOptions): Promise<void> {
  // A bad file is reported in the terminal that named it.
  if (file !== undefined) await ((await kindOf(file)) === 'folder' ? scanFolder(file) : readSavedEffect(file));
  const path = file && resolve(file);

  if (!options.browser) {
    const outcome = await runDesktopEditor(path);
    if ('exitCode' in outcome) {
      process.exitCode = outcome.exitCode;
      return;
    }
    console.log(`Kunai is using a browser because ${outcome.problem}.`);
  }
  const { url } = await serveEditor(path);
  console.log(`The editor is at ${url}\nPress Ctrl+C to stop it.`);
  if (options.open && hasDisplay()) await open(url);
}
