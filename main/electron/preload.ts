import { contextBridge, ipcRenderer } from 'electron';
import type { Host, HostEvent } from '../host-api';
import type { HostCall } from '../host-payloads';
import { channels, type Reply } from './channels';

async function invoke<Value>(call: HostCall, payload?: unknown): Promise<Value> {
  const reply: Reply<Value> = await ipcRenderer.invoke(channels[call], payload);
  if ('failure' in reply) throw new Error(reply.failure);
  return reply.value;
}

const host: Host = {
  launchFile: () => invoke('launchFile'),
  open: () => invoke('open'),
  chooseSavePath: (suggestedName) => invoke('chooseSavePath', suggestedName),
  save: (request) => invoke('save', request),
  chooseImage: () => invoke('chooseImage'),
  chooseModel: () => invoke('chooseModel'),
  readAsset: (path) => invoke('readAsset', path),
  confirmUnsaved: (name) => invoke('confirmUnsaved', name),
  showDocumentState: (state) => invoke('showDocumentState', state),
  close: () => invoke('close'),
  onEvent(listener) {
    ipcRenderer.on(channels.event, (_ipcEvent, event: HostEvent) => listener(event));
  },
};

contextBridge.exposeInMainWorld('kunaiHost', host);
