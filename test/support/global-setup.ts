import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { findChromium, findOnPath, hasDisplay, obtainElectron } from '../../main/server/browsers';
import { installSystemPackages } from './system-packages';
import makeTemporaryFolder from './temporary-folder';
import { workers } from './workers';

function startsAtAll(electron: string): boolean {
  return spawnSync(electron, ['-e', '0'], { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } }).status === 0;
}

/** Gets Electron if it can be had, and whichever system packages the tests still lack. */
function prepareBrowsers(): { useElectron: boolean } {
  const electron = obtainElectron();
  if ('problem' in electron) {
    console.log(`The desktop tests will be skipped: ${electron.problem}.`);
    if (!findChromium()) installSystemPackages(['chromium']);
    return { useElectron: false };
  }
  const missing = [
    // Electron needs the same shared libraries as Debian's Chromium, whose package name is stable across releases.
    ...(startsAtAll(electron.path) ? [] : ['chromium']),
    ...(hasDisplay() || findOnPath('Xvfb') ? [] : ['xvfb']),
  ];
  if (missing.length > 0) installSystemPackages(missing);
  return { useElectron: true };
}

async function startVirtualDisplay(): Promise<{ xvfb: ChildProcess; name: string }> {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const failed = once(xvfb, 'exit').then(() => Promise.reject(new Error('Xvfb did not start.')));
  const [displayNumber] = await Promise.race([once(xvfb.stdout, 'data'), failed]);
  return { xvfb, name: `:${String(displayNumber).trim()}` };
}

export default async function setUp(): Promise<() => void> {
  const { useElectron } = prepareBrowsers();
  const displays =
    useElectron && !hasDisplay() ? await Promise.all(Array.from({ length: workers }, startVirtualDisplay)) : [];
  if (displays.length > 0) {
    process.env.DISPLAY = displays[0].name;
    process.env.KUNAI_TEST_DISPLAYS = displays.map(({ name }) => name).join(' ');
  }
  const removeFolder = makeTemporaryFolder();
  return () => {
    for (const { xvfb } of displays) xvfb.kill();
    removeFolder();
  };
}
