import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, HostEvent } from '../../modules/protocol/host-api';
import { channelOf, eventChannel, type Reply, type Request } from './channels';

/** Only a file that came from the user has a path; one that the page made has none. */
function pathOf(file: File): string {
  const path = webUtils.getPathForFile(file);
  if (path === '') throw new Error(`${file.name}: cannot be read: it is not a file on disk. Save it first.`);
  return path;
}

const bridge: DesktopBridge = {
  async call(name, payload) {
    const request: Request = payload instanceof File ? { droppedPath: pathOf(payload) } : { payload };
    const reply: Reply = await ipcRenderer.invoke(channelOf(name), request);
    if ('failure' in reply) throw new Error(reply.failure);
    return reply.value;
  },
  onEvent(listener) {
    ipcRenderer.on(eventChannel, (_ipcEvent, event: HostEvent) => listener(event));
  },
};

contextBridge.exposeInMainWorld('kunaiHost', bridge);
