import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';

export { hasDisplay } from './display';
export { softwareRenderingFlags } from './graphics-flags';

const electronExecutable =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform as string] ?? 'electron';

const chromiumCommands = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const chromiumApplications = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
  'C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe',
];

function electronPackageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** Electron's binary, if it is on this machine already. Importing `electron` for its path would start a download. */
export function findElectron(): string | undefined {
  const packageFolder = electronPackageFolder();
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH || (packageFolder && join(packageFolder, 'dist'));
  const executable = folder && join(folder, electronExecutable);
  return executable && existsSync(executable) ? executable : undefined;
}

/** Finds Electron's binary, downloading it on first use, or says why it cannot be had. */
export function obtainElectron(): { path: string } | { problem: string } {
  const present = findElectron();
  if (present) return { path: present };
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return { problem: `ELECTRON_OVERRIDE_DIST_PATH (${override}) holds no Electron binary` };
  const packageFolder = electronPackageFolder();
  if (!packageFolder) return { problem: 'Electron is not installed (`npm install -D electron@45` adds it)' };

  console.error('Downloading Electron…');
  const installer = spawnSync(process.execPath, [join(packageFolder, 'install.js')], { encoding: 'utf8' });
  const downloaded = findElectron();
  if (downloaded) return { path: downloaded };
  const cause = /^\w*Error.*/m.exec(installer.stderr)?.[0] ?? 'no reason given';
  return { problem: `Electron's binary could not be downloaded (${cause})` };
}

export function findOnPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command)).find((path) => existsSync(path));
}

/** Chromium or Chrome: the one that `CHROME_PATH` names, else one on the `PATH` or in its usual place. */
export function findChromium(): string | undefined {
  const candidates = [process.env.CHROME_PATH, ...chromiumCommands.map(findOnPath), ...chromiumApplications];
  return candidates.find((path) => path && existsSync(path));
}

/** Chromium refuses to start its operating-system sandbox as root. */
export const rootFlags: string[] = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
