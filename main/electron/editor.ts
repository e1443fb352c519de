import { dirname, resolve } from 'node:path';
import { FileAccess } from '../files/file-access';
import { messageOf } from '../files/file-error';
import { editorUrl } from './app-scheme';
import { Dialogs } from './dialogs';
import { answerHostCalls, sendHostEvent } from './ipc';
import { installMenu } from './menu';
import { guardUnsavedWork } from './unsaved-guard';
import { createEditorWindow } from './window';

export interface Editor {
  /** Hands the page a file that the system asked the running app to open. */
  open(path: string): Promise<void>;
}

/** Opens the editor's window and connects its page to the menu, the dialogs and the disk. */
export function openEditor(launchPath: string | undefined): Editor {
  const window = createEditorWindow();
  const files = new FileAccess(launchPath);
  const dialogs = new Dialogs(window, launchPath ? dirname(resolve(launchPath)) : process.cwd());
  const setDocumentState = guardUnsavedWork(window, dialogs);

  installMenu((command) => sendHostEvent(window, { type: 'command', command }));
  answerHostCalls(window, {
    launchFile: () => files.launchFile(),
    async open() {
      const path = await dialogs.chooseEffect();
      return path === null ? null : files.open(path);
    },
    async chooseSavePath(suggestedName) {
      const path = await dialogs.chooseSavePath(suggestedName);
      return path && files.allowSaving(path);
    },
    async chooseImage() {
      const path = await dialogs.chooseImage();
      return path && files.allowAsset(path);
    },
    async chooseModel() {
      const path = await dialogs.chooseModel();
      return path && files.allowAsset(path);
    },
    save: (request) => files.save(request),
    readAsset: (path) => files.readAsset(path),
    confirmUnsaved: (name) => dialogs.confirmUnsaved(name),
    showDocumentState: async (state) => setDocumentState(state),
    close: async () => window.destroy(),
  });
  const loaded = window.loadURL(editorUrl);

  return {
    async open(path) {
      await loaded;
      try {
        sendHostEvent(window, { type: 'opened', file: await files.open(path) });
      } catch (error) {
        sendHostEvent(window, { type: 'failed', message: messageOf(error) });
      }
    },
  };
}
