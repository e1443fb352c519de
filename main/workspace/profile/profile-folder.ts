import { homedir } from 'node:os';
import { join } from 'node:path';

/** Electron's `userData`, so that the browser fallback shares the desktop app's recent files and autosaves. */
export function profileFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const parents: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA,
    darwin: join(homedir(), 'Library/Application Support'),
  };
  return join(parents[process.platform] ?? (XDG_CONFIG_HOME || join(homedir(), '.config')), 'Kunai');
}
