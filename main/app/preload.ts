import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Host, HostEvent } from '../../modules/protocol/host-api';
import type { HostCall } from '../../modules/protocol/host-payloads';
import { channelOf, type Reply } from './channels';

async function invoke<Value>(call: HostCall, payload?: unknown): Promise<Value> {
  const reply: Reply<Value> = await ipcRenderer.invoke(channelOf(call), payload);
  if ('failure' in reply) throw new Error(reply.failure);
  return reply.value;
}

/** Only a file that came from the user has a path; one that the page made has none. */
function pathOf(file: File): string {
  const path = webUtils.getPathForFile(file);
  if (path === '') throw new Error(`${file.name}: cannot be read: it is not a file on disk. Save it first.`);
  return path;
}

const host: Host = {
  launchFile: () => invoke('launchFile'),
  open: () => invoke('open'),
  openDropped: async (file) => invoke('openDropped', pathOf(file)),
  reopen: (path) => invoke('reopen', path),
  recentFiles: () => invoke('recentFiles'),
  clearRecentFiles: () => invoke('clearRecentFiles'),
  chooseSavePath: (suggestedName) => invoke('chooseSavePath', suggestedName),
  save: (request) => invoke('save', request),
  versionOnDisk: (path) => invoke('versionOnDisk', path),
  chooseImage: () => invoke('chooseImage'),
  chooseModel: () => invoke('chooseModel'),
  takeDroppedAsset: async (file) => invoke('takeDroppedAsset', pathOf(file)),
  readAsset: (path) => invoke('readAsset', path),
  changedAssets: (paths) => invoke('changedAssets', paths),
  copyBorrowedAssets: (request) => invoke('copyBorrowedAssets', request),
  choosePrefab: () => invoke('choosePrefab'),
  readDroppedPrefab: async (file) => invoke('readDroppedPrefab', pathOf(file)),
  saveImport: (path) => invoke('saveImport', path),
  chooseExportPath: (request) => invoke('chooseExportPath', request),
  writeExport: (request) => invoke('writeExport', request),
  bundledTextures: () => invoke('bundledTextures'),
  presets: () => invoke('presets'),
  openPreset: (path) => invoke('openPreset', path),
  autosave: (work) => invoke('autosave', work),
  discardAutosave: (id) => invoke('discardAutosave', id),
  lostWork: () => invoke('lostWork'),
  recover: (id) => invoke('recover', id),
  panelSizes: () => invoke('panelSizes'),
  savePanelSizes: (sizes) => invoke('savePanelSizes', sizes),
  confirmUnsaved: (name) => invoke('confirmUnsaved', name),
  confirmOverwrite: (name) => invoke('confirmOverwrite', name),
  showDocumentState: (state) => invoke('showDocumentState', state),
  close: () => invoke('close'),
  onEvent(listener) {
    ipcRenderer.on(channelOf('event'), (_ipcEvent, event: HostEvent) => listener(event));
  },
};

contextBridge.exposeInMainWorld('kunaiHost', host);
