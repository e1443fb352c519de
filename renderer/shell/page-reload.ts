/** Hands the open effect from a page to the one that a reload puts in its place. A crash hands over nothing. */
import { serializeEffect } from '../../modules/format/write';
import type { FileVersion } from '../../modules/protocol/host-api';
import type { Autosaver } from '../document/autosaver';
import type { Editor } from './editor';
import { finishInput } from './pending-input';

const key = 'open effect';

interface Handover {
  autosaveId: string;
  unsaved: boolean;
  file?: FileVersion;
  /** Left out if the tab's storage is too small for it. */
  text?: string;
}

function handOver({ document, files }: Editor, autosaveId: string): void {
  const handover: Handover = { autosaveId, unsaved: document.unsaved, file: files.file };
  try {
    sessionStorage.setItem(key, JSON.stringify({ ...handover, text: serializeEffect(document.effect) }));
  } catch {
    sessionStorage.setItem(key, JSON.stringify(handover));
  }
}

async function takeOver({ files }: Editor, autosaver: Autosaver, handover: Handover): Promise<void> {
  const { autosaveId, unsaved, file, text } = handover;
  let isOpen: boolean;
  if (text !== undefined) isOpen = await files.resume({ text, file }, unsaved);
  else if (unsaved) isOpen = await files.recover(autosaveId);
  else isOpen = await (file ? files.openRecent(file.path) : files.openLaunchFile());
  if (isOpen) await autosaver.takeOver(autosaveId);
}

/** Opens the effect from before a reload, or else the file that the command line names. Then offers any lost work. */
export async function openFirstEffect(editor: Editor, autosaver: Autosaver): Promise<void> {
  await editor.host.claimAutosave(autosaver.id);
  const stored = sessionStorage.getItem(key);
  // A duplicate of this tab gets a copy of its storage, and must not take its work.
  sessionStorage.removeItem(key);
  await (stored ? takeOver(editor, autosaver, JSON.parse(stored)) : editor.files.openLaunchFile());
  window.addEventListener('beforeunload', () => {
    finishInput();
    void autosaver.update();
  });
  window.addEventListener('pagehide', () => handOver(editor, autosaver.id));
  await autosaver.offerLostWork();
}
