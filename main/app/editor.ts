import { app } from 'electron';
import { chooseCalls } from '../../modules/protocol/choose-calls';
import { messageOf } from '../workspace/files/file-error';
import { kindOf } from '../workspace/nearest-folder';
import { Workspace } from '../workspace/workspace';
import { editorUrl } from './app-scheme';
import { Dialogs } from './dialogs';
import { answerHostCalls, sendHostEvent } from './ipc';
import { installMenu } from './menu';
import { guardUnsavedWork } from './unsaved-guard';
import { createEditorWindow } from './window';

export interface Editor {
  /** Comes to the front, and hands the page any file or folder that the system asked the running app to open. */
  open(path: string | undefined): Promise<void>;
  /** After the window has closed: its work was saved or given up, so its autosaves go. */
  finish(): Promise<void>;
}

/** Opens the editor's window and connects its page to the menu, the dialogs and the disk. */
export function openEditor(launchPath: string | undefined): Editor {
  const window = createEditorWindow();
  const workspace = new Workspace(launchPath, app.getPath('userData'));
  const { files, folders, recent, recentFolders, autosaves, imports, choices, calls } = workspace;
  const dialogs = new Dialogs(window);
  const setDocumentState = guardUnsavedWork(window, dialogs);

  const showMenu = (paths: string[], folders: string[]): void =>
    installMenu((event) => sendHostEvent(window, event), {
      paths,
      folders,
      clear: () => void calls.clearRecentFiles(),
    });
  const showRecent = async (): Promise<void> => showMenu(await calls.recentFiles(), await calls.recentFolders());
  showMenu([], []);
  void showRecent();
  for (const list of [recent, recentFolders]) list.on('change', showRecent);

  answerHostCalls(window, {
    ...calls,
    ...chooseCalls(async (purpose, name = '') => {
      const path = await dialogs.chooseFile(purpose, await choices.startFolder(), name);
      if (path === null) return null;
      if (purpose === 'open') sendHostEvent(window, { type: 'reading', path });
      return choices.accept(purpose, path);
    }),
    openDropped: (path) => files.open(path),
    openDroppedFolder: (path) => folders.open(path),
    takeDroppedAsset: async (path) => files.allowAsset(path),
    readDroppedImport: (path) => imports.read(path),
    async claimAutosave(id) {
      // The window holds one page at a time.
      autosaves.claimed.clear();
      autosaves.claimed.add(id);
    },
    confirmCopying: (left) => dialogs.confirmCopying(left),
    confirmUnsaved: (name) => dialogs.confirmUnsaved([name]),
    confirmOverwrite: (name) => dialogs.confirmOverwrite(name),
    showDocumentState: async (state) => setDocumentState(state),
    close: async () => window.destroy(),
  });

  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    // The autosave is now lost work, to be offered by the next page, and a dead page cannot answer a prompt to save.
    autosaves.claimed.clear();
    if (window.isDestroyed()) return;
    setDocumentState({ name: 'Stopped', unsaved: false, othersUnsaved: [] });
    if (await dialogs.confirmRestart(reason)) window.reload();
    else window.destroy();
  });
  const loaded = window.loadURL(editorUrl);

  return {
    async open(path) {
      await loaded;
      if (window.isMinimized()) window.restore();
      window.focus();
      if (path === undefined) return;
      try {
        if ((await kindOf(path)) === 'folder')
          sendHostEvent(window, { type: 'openFolder', path: await folders.open(path) });
        else sendHostEvent(window, { type: 'opened', file: await files.open(path) });
      } catch (error) {
        sendHostEvent(window, { type: 'failed', message: messageOf(error) });
      }
    },
    finish: () => autosaves.discardClaimed(),
  };
}
