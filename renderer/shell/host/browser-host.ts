import { callsThrough } from '../../../modules/protocol/call';
import { type Host, hostCalls, type OpenedEffect, type WorkspaceHandlers } from '../../../modules/protocol/host-api';
import { limits } from '../../../modules/base/limits';
import { startsAsBundle } from '../../../modules/format/bundle/signature';
import { exportExtensions } from '../../../modules/format/file-kinds';
import { chooseFile } from './choose-file';
import { confirmOverwrite, confirmUnsaved } from './confirm';
import { post } from './post';

function checkSize({ name, size }: File, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`${name}: cannot be read: it is larger than ${maxBytes / 2 ** 20} MiB.`);
}

async function send<Reply>(route: string, file: File, maxBytes: number): Promise<Reply> {
  checkSize(file, maxBytes);
  return post(`host/${route}?${new URLSearchParams({ name: file.name })}`, file);
}

/** The host for a browser tab: files go through the loopback server, and dialogs are drawn in the page. */
export function createBrowserHost(): Host {
  let hasUnsavedWork = false;
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });

  const inPage: Omit<Host, keyof WorkspaceHandlers> = {
    open: () => chooseFile<OpenedEffect>('open'),
    async openDropped(file) {
      if (startsAsBundle(new Uint8Array(await file.slice(0, 4).arrayBuffer())))
        return send('openBundle', file, limits.bundleBytes);
      checkSize(file, limits.fileBytes);
      return { name: file.name, text: await file.text() };
    },
    chooseSavePath: async (suggestedName) => (await chooseFile('save', suggestedName))?.path ?? null,
    chooseImage: async () => (await chooseFile('image'))?.path ?? null,
    chooseModel: async () => (await chooseFile('model'))?.path ?? null,
    takeDroppedAsset: (file) => send('keepDropped', file, limits.imageBytes),
    choosePrefab: async () => (await chooseFile('prefab'))?.path ?? null,
    async readDroppedPrefab({ name }) {
      throw new Error(`${name}: a browser hides where a dropped file is, so its project cannot be found. Use Import.`);
    },
    chooseExportPath: async ({ target, name }) =>
      (await chooseFile(target, `${name}.${exportExtensions[target]}`))?.path ?? null,
    confirmUnsaved,
    confirmOverwrite,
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
  return { ...callsThrough(hostCalls, (name, payload) => post(`host/${name}`, payload)), ...inPage };
}
