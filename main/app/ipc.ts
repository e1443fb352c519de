import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { messageOf } from '../workspace/files/file-error';
import { checkedHandlers } from '../../modules/protocol/call';
import { hostCalls, type HostEvent, type HostHandlers } from '../../modules/protocol/host-api';
import { editorUrl } from './app-scheme';
import { channelOf, eventChannel, type Reply, type Request } from './channels';

function comesFromEditor({ sender, senderFrame }: IpcMainInvokeEvent, window: BrowserWindow): boolean {
  return sender === window.webContents && senderFrame === sender.mainFrame && senderFrame.url.startsWith(editorUrl);
}

export function answerHostCalls(window: BrowserWindow, handlers: HostHandlers): void {
  for (const [name, answer] of checkedHandlers(hostCalls, handlers)) {
    const takesDrop = hostCalls[name as keyof HostHandlers].kind === 'drop';
    ipcMain.handle(channelOf(name), async (event, request: Request): Promise<Reply> => {
      try {
        if (!comesFromEditor(event, window)) throw new Error('Only the editor may ask this.');
        return { value: await answer(takesDrop ? request.droppedPath : request.payload) };
      } catch (error) {
        return { failure: messageOf(error) };
      }
    });
  }
}

export function sendHostEvent(window: BrowserWindow, event: HostEvent): void {
  window.webContents.send(eventChannel, event);
}
