/** Cut, copy and paste, by the DOM's events: they need no permission, since only the user can cause them. */
import { copyModule, copySystems, type PartName, readClip } from '../document/clips';
import { paste } from '../document/paste';
import { deleteSystem, editEach } from '../document/system-edits';
import type { Editor } from '../shell/editor';
import { focusChain, focusedTextBox } from '../ui/focus';
import { isModalOpen } from '../ui/modal';

/** In a text box or a dialog the clipboard is the browser's. */
function isOurs(): boolean {
  return !focusedTextBox() && !isModalOpen();
}

let copied: string | undefined;

/** A menu may not read the clipboard, so its Paste takes what was last copied in this window. */
export const lastCopied = (): string | undefined => copied;

/** The one way to cause these events, which the window's listener answers. */
export const copySelection = (type: 'copy' | 'cut'): void => void document.execCommand(type);

function copy({ document, messages }: Editor, event: ClipboardEvent): void {
  const { effect, selected, selectedPaths } = document;
  if (!selected || !isOurs()) return;
  const chain = focusChain();
  const module = chain.map((at) => at.closest<HTMLElement>('[data-module]')?.dataset.module).find(Boolean);
  if (!module && !chain.some(({ role }) => role === 'treeitem')) return;
  event.preventDefault();
  const text = module
    ? copyModule(effect, selected.system, module as PartName)
    : copySystems(effect, selectedPaths, event.type === 'cut');
  event.clipboardData!.setData('text/plain', (copied = text));
  if (event.type === 'cut' && !module)
    messages.attempt('Cut', () => document.commit(editEach(effect, selectedPaths, deleteSystem)));
}

function pasteText(editor: Editor, event: ClipboardEvent): void {
  if (!isOurs()) return;
  event.preventDefault();
  pasteClip(editor, event.clipboardData!.getData('text/plain'));
}

export function pasteClip({ document, messages }: Editor, text: string): void {
  let unlinked: readonly string[] = [];
  messages.attempt('Paste', () => {
    const pasted = paste(document.effect, document.selectedPaths, readClip(text));
    document.commit(pasted);
    ({ unlinked } = pasted);
  });
  const names = unlinked.map((name) => JSON.stringify(name)).join(', ');
  if (names) messages.showRefusal(`Pasted without the links to ${names}: this effect has no one match for them.`);
}

export function listenForClipboard(editor: Editor): void {
  window.addEventListener('copy', (event) => copy(editor, event));
  window.addEventListener('cut', (event) => copy(editor, event));
  window.addEventListener('paste', (event) => pasteText(editor, event));
}
