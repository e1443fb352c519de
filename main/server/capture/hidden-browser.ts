import { spawn } from 'node:child_process';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { EffectError } from '../../../modules/base/effect-error';
import { clearLeftovers, temporaryPath } from '../../workspace/files/temporary';
import { findChromium, findElectron, hasDisplay, obtainElectron, rootFlags } from '../browsers';
import { graphicsFlags } from '../graphics-flags';

export interface HiddenBrowser {
  /** Gives how it ended. */
  readonly ended: Promise<string>;
  close(): Promise<void>;
}

interface Program {
  readonly name: 'Electron' | 'Chromium';
  readonly path: string;
}

/** What the browser is for. */
interface Purpose {
  readonly name: string;
  readonly flags: readonly string[];
}

const quietFlags = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];
const endingSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const longestStartSeconds = 120;

/** The page's address holds a secret, so it stays off the command line, which other users can read. */
async function launch(
  { name, path }: Program,
  url: string,
  electronScript: string,
  flags: readonly string[],
): Promise<HiddenBrowser & { log(): string }> {
  await clearLeftovers(tmpdir());
  const profile = temporaryPath(tmpdir());
  await mkdir(profile, { mode: 0o700 });
  const isChromium = name === 'Chromium';
  const words = isChromium
    ? ['--headless', '--remote-debugging-pipe', 'about:blank']
    : [...(hasDisplay() ? [] : ['--ozone-platform=headless']), electronScript];
  const child = spawn(path, [...rootFlags, ...flags, ...quietFlags, `--user-data-dir=${profile}`, ...words], {
    // Either channel closes when this process ends, however it ends, and the browser then quits.
    stdio: ['ignore', 'ignore', 'pipe', ...(isChromium ? (['pipe', 'pipe'] as const) : (['ipc'] as const))],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, KUNAI_PAGE: url },
  });
  if (isChromium) {
    const command = JSON.stringify({ id: 1, method: 'Target.createTarget', params: { url } });
    (child.stdio[3] as Writable).on('error', () => undefined).write(`${command}\0`);
  }
  let log = '';
  child.stderr!.on('data', (text) => (log = (log + text).slice(0, 10_000)));
  // Its helper processes hold the same stderr, and write in the profile until they end.
  const closed = new Promise((resolve) => child.once('close', resolve));
  const exited = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
  });

  let isInterrupted = false;
  async function close(): Promise<void> {
    child.kill();
    await Promise.race([closed, setTimeout(3000, undefined, { ref: false })]);
    child.kill('SIGKILL');
    for (const stream of child.stdio) stream?.destroy();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    for (const signal of endingSignals) process.off(signal, interrupt);
  }
  function interrupt(signal: NodeJS.Signals): void {
    isInterrupted = true;
    void close().then(() => process.kill(process.pid, signal));
  }
  for (const signal of endingSignals) process.on(signal, interrupt);
  // A command that is interrupted reports no failure, and starts no other browser.
  const ended = exited.then((how) => (isInterrupted ? new Promise<never>(() => {}) : how));
  return { ended, close, log: () => log };
}

function whyNotStarted({ name, path }: Program, how: string, log: string): string {
  if (!/SUID sandbox|No usable sandbox|new namespace|zygote_host/i.test(log)) {
    const said = /.*(FATAL|error while loading).*/.exec(log)?.[0] ?? log.trim().split('\n').at(-1);
    return `${name} did not start (${how})${said ? `: ${said}` : '.'}`;
  }
  const helper = `'${join(dirname(path), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  const cure =
    name === 'Electron'
      ? `Install Chrome or Chromium, or let its helper start one:\n  sudo chown root ${helper} && sudo chmod 4755 ${helper}`
      : "Install it from your system's packages, which set the sandbox up, or allow user namespaces.";
  return `${name}'s sandbox cannot start, since this system restricts user namespaces. ${cure}`;
}

/** Electron comes first, but is downloaded only where there is no Chromium. */
function programs(purpose: string): Program[] {
  const chromium = findChromium();
  const electron = chromium ? { path: findElectron() } : obtainElectron();
  if ('problem' in electron) {
    throw new EffectError(`${purpose} needs Electron or Chromium. Chromium was not found, and ${electron.problem}.`);
  }
  const found = [
    { name: 'Electron', path: electron.path },
    { name: 'Chromium', path: chromium },
  ];
  return found.filter((program): program is Program => program.path !== undefined);
}

/** Opens a page with no window on screen and no need of a display, in the first browser in which it gets `loaded`. */
export async function openHidden(
  url: string,
  electronScript: string,
  loaded: Promise<unknown>,
  { name, flags }: Purpose = { name: 'Drawing', flags: graphicsFlags() },
): Promise<HiddenBrowser> {
  const causes = [];
  for (const program of programs(name)) {
    const browser = await launch(program, url, electronScript, flags);
    const tooLate = setTimeout(1000 * longestStartSeconds, `no answer in ${longestStartSeconds} s`, { ref: false });
    const how = await Promise.race([loaded.then(() => undefined), browser.ended, tooLate]);
    if (how === undefined) return browser;
    await browser.close();
    causes.push(whyNotStarted(program, how, browser.log()));
  }
  throw new EffectError(`${name} needs a browser, and none started. ${causes.join('\n')}`);
}
