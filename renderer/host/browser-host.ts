import type { Host, OpenedFile } from '../../main/host-api';
import { chooseFile } from './choose-file';
import { confirmUnsaved } from './confirm-unsaved';
import { post, postForJson } from './post';

/** The host for a browser tab: files go through the loopback server, and dialogs are drawn in the page. */
export function createBrowserHost(): Host {
  let hasUnsavedWork = false;
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });

  return {
    launchFile: () => postForJson('host/launch-file'),
    open: () => chooseFile<OpenedFile>('open'),
    chooseSavePath: async (suggestedName) => (await chooseFile('save', suggestedName))?.path ?? null,
    chooseImage: async () => (await chooseFile('image'))?.path ?? null,
    chooseModel: async () => (await chooseFile('model'))?.path ?? null,
    async save(request) {
      await post('host/save', request);
    },
    readAsset: async (path) => new Uint8Array(await (await post('host/read-asset', path)).arrayBuffer()),
    confirmUnsaved,
    async showDocumentState({ name, unsaved }) {
      hasUnsavedWork = unsaved;
      document.title = `${unsaved ? '• ' : ''}${name} – Kunai`;
    },
    async close() {
      hasUnsavedWork = false;
      window.close();
    },
    onEvent() {
      // Events come from the native menu and the system, and a tab has neither.
    },
  };
}
