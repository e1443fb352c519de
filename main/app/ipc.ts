import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { messageOf } from '../workspace/files/file-error';
import type { HostEvent } from '../../modules/protocol/host-api';
import { hostCalls, parsePayload, type HostHandlers } from '../../modules/protocol/host-payloads';
import { editorUrl } from './app-scheme';
import { channelOf, type Reply } from './channels';

function comesFromEditor({ sender, senderFrame }: IpcMainInvokeEvent, window: BrowserWindow): boolean {
  return sender === window.webContents && senderFrame === sender.mainFrame && senderFrame.url.startsWith(editorUrl);
}

export function answerHostCalls(window: BrowserWindow, handlers: HostHandlers): void {
  for (const call of hostCalls) {
    const handler = handlers[call] as (payload: unknown) => Promise<unknown>;
    ipcMain.handle(channelOf(call), async (event, payload: unknown): Promise<Reply<unknown>> => {
      try {
        if (!comesFromEditor(event, window)) throw new Error('Only the editor may ask this.');
        return { value: await handler(parsePayload(call, payload)) };
      } catch (error) {
        return { failure: messageOf(error) };
      }
    });
  }
}

export function sendHostEvent(window: BrowserWindow, event: HostEvent): void {
  window.webContents.send(channelOf('event'), event);
}
