import { join } from 'node:path';
import { BrowserWindow } from 'electron';
import { assetsFolder, preloadScript } from '../workspace/built-files';

/** A sandboxed window that stays on its page, opens no others and is granted no permission. */
export function createEditorWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Kunai',
    icon: join(assetsFolder(), 'icons/256x256.png'),
    width: 1440,
    height: 900,
    minWidth: 800,
    minHeight: 500,
    backgroundColor: '#17181c',
    webPreferences: { preload: preloadScript, sandbox: true, contextIsolation: true, spellcheck: false },
  });
  const { webContents } = window;
  window.on('page-title-updated', (event) => event.preventDefault());
  webContents.on('will-frame-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.on('will-download', (event) => event.preventDefault());
  webContents.session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  webContents.session.setPermissionCheckHandler(() => false);
  // The spell checker would fetch its dictionaries from the network.
  webContents.session.setSpellCheckerLanguages([]);
  return window;
}
