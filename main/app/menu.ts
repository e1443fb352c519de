import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { HostEvent, MenuCommand } from '../../modules/protocol/host-api';

export interface RecentMenu {
  paths: string[];
  folders: string[];
  clear(): void;
}

export function installMenu(send: (event: HostEvent) => void, recent: RecentMenu): void {
  const item = (label: string, accelerator: string | undefined, command: MenuCommand): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => send({ type: 'command', command }),
  });
  const recentItem =
    (type: 'openRecent' | 'openFolder') =>
    (path: string): MenuItemConstructorOptions => ({
      // A single ampersand would mark an access key.
      label: path.replaceAll('&', '&&'),
      click: () => send({ type, path }),
    });
  const isMac = process.platform === 'darwin';
  const separator = { type: 'separator' } as const;

  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('New', 'CmdOrCtrl+N', 'new'),
          item('New from Preset…', 'CmdOrCtrl+P', 'presets'),
          item('Open…', 'CmdOrCtrl+O', 'open'),
          item('Open Folder…', 'CmdOrCtrl+Shift+O', 'openFolder'),
          {
            label: 'Open Recent',
            enabled: recent.paths.length + recent.folders.length > 0,
            submenu: [
              ...recent.folders.map(recentItem('openFolder')),
              separator,
              ...recent.paths.map(recentItem('openRecent')),
              separator,
              { label: 'Clear Recent', click: recent.clear },
            ],
          },
          item('Import…', 'CmdOrCtrl+I', 'import'),
          separator,
          item('Save', 'CmdOrCtrl+S', 'save'),
          item('Save As…', 'CmdOrCtrl+Shift+S', 'saveAs'),
          item('Save All', 'CmdOrCtrl+Alt+S', 'saveAll'),
          separator,
          item('Close Tab', 'CmdOrCtrl+W', 'closeTab'),
          item('Close Folder', undefined, 'closeFolder'),
          isMac ? { role: 'close', accelerator: 'Cmd+Shift+W' } : { role: 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          item('Undo', 'CmdOrCtrl+Z', 'undo'),
          item('Redo', 'CmdOrCtrl+Shift+Z', 'redo'),
          separator,
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
        ],
      },
      {
        label: 'E&xport',
        submenu: [
          item('Bundle…', 'CmdOrCtrl+E', 'export:bundle'),
          item('Sprite Sheet…', 'CmdOrCtrl+Shift+E', 'export:sheet'),
          item('Unity Prefab…', undefined, 'export:unity'),
          item('Animated Clip…', undefined, 'record'),
          separator,
          item('Export Folder…', undefined, 'exportFolder'),
          item('Check Folder', undefined, 'checkFolder'),
        ],
      },
      {
        label: '&View',
        submenu: [
          item('Show or Hide the Folder', 'CmdOrCtrl+B', 'toggleBrowser'),
          item('Next Tab', 'Ctrl+Tab', 'nextTab'),
          item('Previous Tab', 'Ctrl+Shift+Tab', 'previousTab'),
          separator,
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          separator,
          { role: 'togglefullscreen' },
        ],
      },
      { label: '&Help', submenu: [item('Keyboard Shortcuts', 'F1', 'shortcuts')] },
    ]),
  );
}
