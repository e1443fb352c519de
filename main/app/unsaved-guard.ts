import type { BrowserWindow } from 'electron';
import type { Dialogs } from './dialogs';
import { sendHostEvent } from './ipc';

export interface DocumentState {
  name: string;
  unsaved: boolean;
}

/** Asks before the window closes, or the app quits, with unsaved work. Returns the setter of that state. */
export function guardUnsavedWork(window: BrowserWindow, dialogs: Dialogs): (state: DocumentState) => void {
  let document: DocumentState = { name: '', unsaved: false };
  let asking = false;

  window.on('close', async (event) => {
    if (!document.unsaved) return;
    event.preventDefault();
    if (asking) return;
    asking = true;
    const choice = await dialogs.confirmUnsaved(document.name);
    asking = false;
    if (choice === 'save') sendHostEvent(window, { type: 'command', command: 'saveAndClose' });
    if (choice === 'discard') window.destroy();
  });

  return (state) => {
    document = state;
    window.setTitle(`${state.unsaved ? '• ' : ''}${state.name} – Kunai`);
    window.setDocumentEdited(state.unsaved);
  };
}
