import type { Host, OpenedEffect } from '../../../modules/protocol/host-api';
import type { WorkspaceCall } from '../../../modules/protocol/host-payloads';
import { limits } from '../../../modules/base/limits';
import { startsAsBundle } from '../../../modules/format/bundle/signature';
import { exportExtensions } from '../../../modules/format/file-kinds';
import { chooseFile } from './choose-file';
import { confirmOverwrite, confirmUnsaved } from './confirm';
import { post, postForJson } from './post';

const call = <Reply>(name: WorkspaceCall, payload?: unknown): Promise<Reply> => postForJson(`host/${name}`, payload);

function checkSize({ name, size }: File, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`${name}: cannot be read: it is larger than ${maxBytes / 2 ** 20} MiB.`);
}

async function send<Reply>(route: string, file: File, maxBytes: number): Promise<Reply> {
  checkSize(file, maxBytes);
  return postForJson(`host/${route}?${new URLSearchParams({ name: file.name })}`, file);
}

/** The host for a browser tab: files go through the loopback server, and dialogs are drawn in the page. */
export function createBrowserHost(): Host {
  let hasUnsavedWork = false;
  window.addEventListener('beforeunload', (event) => {
    if (hasUnsavedWork) event.preventDefault();
  });

  return {
    launchFile: () => call('launchFile'),
    open: () => chooseFile<OpenedEffect>('open'),
    async openDropped(file) {
      if (startsAsBundle(new Uint8Array(await file.slice(0, 4).arrayBuffer())))
        return send('openBundle', file, limits.bundleBytes);
      checkSize(file, limits.fileBytes);
      return { name: file.name, text: await file.text() };
    },
    reopen: (path) => call('reopen', path),
    recentFiles: () => call('recentFiles'),
    clearRecentFiles: () => call('clearRecentFiles'),
    chooseSavePath: async (suggestedName) => (await chooseFile('save', suggestedName))?.path ?? null,
    save: (request) => call('save', request),
    versionOnDisk: (path) => call('versionOnDisk', path),
    chooseImage: async () => (await chooseFile('image'))?.path ?? null,
    chooseModel: async () => (await chooseFile('model'))?.path ?? null,
    takeDroppedAsset: (file) => send('keepDropped', file, limits.imageBytes),
    readAsset: async (path) => new Uint8Array(await (await post('host/readAsset', path)).arrayBuffer()),
    changedAssets: (paths) => call('changedAssets', paths),
    copyBorrowedAssets: (request) => call('copyBorrowedAssets', request),
    choosePrefab: async () => (await chooseFile('prefab'))?.path ?? null,
    async readDroppedPrefab({ name }) {
      throw new Error(`${name}: a browser hides where a dropped file is, so its project cannot be found. Use Import.`);
    },
    saveImport: (path) => call('saveImport', path),
    chooseExportPath: async ({ target, name }) =>
      (await chooseFile(target, `${name}.${exportExtensions[target]}`))?.path ?? null,
    writeExport: (request) => call('writeExport', request),
    bundledTextures: () => call('bundledTextures'),
    presets: () => call('presets'),
    openPreset: (path) => call('openPreset', path),
    autosave: (work) => call('autosave', work),
    discardAutosave: (id) => call('discardAutosave', id),
    lostWork: () => call('lostWork'),
    recover: (id) => call('recover', id),
    panelSizes: () => call('panelSizes'),
    savePanelSizes: (sizes) => call('savePanelSizes', sizes),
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
}
