import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EffectError } from '../../../modules/base/effect-error';
import { findChromium, findElectron, hasDisplay, obtainElectron, rootFlags } from '../browsers';
import { graphicsFlags } from '../graphics-flags';

export interface HiddenBrowser {
  /** Gives how it ended. */
  readonly ended: Promise<string>;
  close(): Promise<void>;
}

const quietFlags = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];

/** The page's address holds a secret, so it stays off the command line, which other users can read. */
async function commandFor(url: string, profile: string, electronScript: string): Promise<[string, ...string[]]> {
  const chromium = findChromium();
  if (chromium && !findElectron()) {
    const start = join(profile, 'start.html');
    await writeFile(start, `<meta http-equiv="refresh" content="0;url=${url}">`);
    return [chromium, '--headless', '--remote-debugging-pipe', pathToFileURL(start).href];
  }
  const electron = obtainElectron();
  if ('problem' in electron)
    throw new EffectError(`Drawing needs Electron or Chromium. Chromium was not found, and ${electron.problem}.`);
  return [electron.path, ...(hasDisplay() ? [] : ['--ozone-platform=headless']), electronScript];
}

/** Opens a page in Electron, or else Chromium, with no window on screen and no need of a display. */
export async function openHidden(url: string, electronScript: string): Promise<HiddenBrowser> {
  const profile = await mkdtemp(join(tmpdir(), 'kunai-capture-'));
  const [command, ...words] = await commandFor(url, profile, electronScript);
  const isChromium = words.includes('--remote-debugging-pipe');
  const child = spawn(
    command,
    [...rootFlags, ...graphicsFlags(), ...quietFlags, `--user-data-dir=${profile}`, ...words],
    {
      // Either channel closes when this process ends, however it ends, and the browser then quits.
      stdio: ['ignore', 'ignore', 'ignore', ...(isChromium ? (['pipe', 'pipe'] as const) : (['ipc'] as const))],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, KUNAI_PAGE: url },
    },
  );
  const ended = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
  });
  return {
    ended,
    async close() {
      child.kill();
      await ended;
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
