import type { BrowserWindow } from 'electron';
import type { DocumentState } from '../../modules/protocol/host-api';
import type { Dialogs } from './dialogs';
import { sendHostEvent } from './ipc';

/** Asks before the window closes, or the app quits, with unsaved work. Returns the setter of that state. */
export function guardUnsavedWork(window: BrowserWindow, dialogs: Dialogs): (state: DocumentState) => void {
  let document: DocumentState = { name: '', unsaved: false, othersUnsaved: [] };
  let asking = false;

  window.on('close', async (event) => {
    const names = [...(document.unsaved ? [document.name] : []), ...document.othersUnsaved];
    if (names.length === 0) return;
    event.preventDefault();
    if (asking) return;
    asking = true;
    const choice = await dialogs.confirmUnsaved(names);
    asking = false;
    if (choice === 'save') sendHostEvent(window, { type: 'command', command: 'saveAndClose' });
    if (choice === 'discard') window.destroy();
  });

  return (state) => {
    document = state;
    window.setTitle(`${state.unsaved ? '• ' : ''}${state.name} – Kunai`);
    window.setDocumentEdited(state.unsaved || state.othersUnsaved.length > 0);
  };
}
