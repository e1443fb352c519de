import { callsThrough } from '../../../modules/protocol/call';
import { chooseCalls } from '../../../modules/protocol/choose-calls';
import { type Host, hostCalls, type HostEvent, type WorkspaceHandlers } from '../../../modules/protocol/host-api';
import { mostJsonBytes, openingRefusal } from '../../../modules/authoring/recognize/recognize';
import { limits } from '../../../modules/base/limits';
import { startsAsBundle } from '../../../modules/format/bundle/signature';
import { chooseFile } from './choose-file';
import { confirmOverwrite, confirmUnsaved } from './confirm';
import { confirmCopying } from './confirm-copying';
import { post } from './post';
import { stayPresent } from './presence';

function checkSize({ name, size }: File, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`${name}: cannot be read: it is larger than ${maxBytes / 2 ** 20} MiB.`);
}

async function send<Reply>(route: string, file: File, maxBytes: number): Promise<Reply> {
  checkSize(file, maxBytes);
  return post(`host/${route}?${new URLSearchParams({ name: file.name })}`, file);
}

/** The host for a browser tab: files go through the loopback server, and dialogs are drawn in the page. */
export function createBrowserHost(): Host {
  const listeners: ((event: HostEvent) => void)[] = [];
  let hasUnsavedWork = false;
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });

  const inPage: Omit<Host, keyof WorkspaceHandlers> = {
    ...chooseCalls(chooseFile),
    async openDropped(file) {
      const isBundle = startsAsBundle(new Uint8Array(await file.slice(0, 4).arrayBuffer()));
      checkSize(file, isBundle ? limits.bundleBytes : limits.fileBytes);
      const refusal = openingRefusal(new Uint8Array(await file.arrayBuffer()), file.name);
      if (refusal) throw refusal;
      return isBundle ? send('openBundle', file, limits.bundleBytes) : { name: file.name, text: await file.text() };
    },
    // A browser hides where it is, so the user has to point it out.
    openDroppedFolder: ({ name }) => inPage.chooseFolder(name),
    takeDroppedAsset: (file) => send('keepDropped', file, limits.imageBytes),
    readDroppedImport: (file) =>
      send('readSentImport', file, /\.unitypackage$/i.test(file.name) ? limits.bundleBytes : mostJsonBytes),
    claimAutosave: (id) => stayPresent(id, () => listeners.forEach((listener) => listener({ type: 'serverStopped' }))),
    confirmCopying,
    confirmUnsaved,
    confirmOverwrite,
    async showDocumentState({ name, unsaved, othersUnsaved }) {
      hasUnsavedWork = unsaved || othersUnsaved.length > 0;
      document.title = `${unsaved ? '• ' : ''}${name} – Kunai`;
    },
    async close() {
      hasUnsavedWork = false;
      window.close();
    },
    onEvent: (listener) => void listeners.push(listener),
  };
  return { ...callsThrough(hostCalls, (name, payload) => post(`host/${name}`, payload)), ...inPage };
}
