import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { findChromium, findElectron, hasDisplay } from '../../main/server/browsers';

export const projectFolder = resolve(import.meta.dirname, '../..');
export const distFolder = resolve(projectFolder, process.env.KUNAI_DIST ?? 'dist');
export const cliScript = join(distFolder, 'main/cli.js');
export const sharedFolder = resolve(projectFolder, '../shared');

// For `skipIf`. In CI a skipped test fails the run.
export const hasShared = existsSync(sharedFolder);
export const hasElectron = findElectron() !== undefined && hasDisplay();
export const hasChromium = findChromium() !== undefined;

/** Keeps Chromium and Electron off the network. */
export const quietFlags = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** A new empty folder, inside one that the global set-up removes after the run. */
export function temporaryFolder(): string {
  return realpathSync.native(mkdtempSync(join(process.env.KUNAI_TEST_FOLDER ?? tmpdir(), 'kunai-')));
}

/** For tests of what Windows lacks: pipes in the file system, modes, signals, `sh`, and links that anyone may make. */
export const isPosix = process.platform !== 'win32';
