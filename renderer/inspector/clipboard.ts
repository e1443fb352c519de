/** Cut, copy and paste, by the DOM's events: they need no permission, since only the user can cause them. */
import { copyModule, copySystems, type PartName, readClip } from '../document/clips';
import { paste } from '../document/paste';
import { deleteSystem, editEach } from '../document/system-edits';
import type { Editor } from '../shell/editor';

/** The focused element and the hosts around it. Empty where the clipboard is not ours: in a text box or a dialog. */
function focusChain(): HTMLElement[] {
  const chain: HTMLElement[] = [];
  for (let at = document.activeElement; at; at = at.shadowRoot?.activeElement ?? null) chain.push(at as HTMLElement);
  return chain.some((at) => at.matches('input[type=text], input[type=search], dialog, dialog *')) ? [] : chain;
}

function copy({ document, messages }: Editor, event: ClipboardEvent): void {
  const { effect, selected, selectedPaths } = document;
  if (!selected) return;
  const chain = focusChain();
  const module = chain.map((at) => at.closest<HTMLElement>('[data-module]')?.dataset.module).find(Boolean);
  if (!module && !chain.some(({ role }) => role === 'treeitem')) return;
  event.preventDefault();
  const text = module
    ? copyModule(effect, selected.system, module as PartName)
    : copySystems(effect, selectedPaths, event.type === 'cut');
  event.clipboardData!.setData('text/plain', text);
  if (event.type === 'cut' && !module)
    messages.attempt('Cut', () => document.commit(editEach(effect, selectedPaths, deleteSystem)));
}

function pasteText({ document, messages }: Editor, event: ClipboardEvent): void {
  if (focusChain().length === 0) return;
  event.preventDefault();
  let unlinked: readonly string[] = [];
  messages.attempt('Paste', () => {
    const pasted = paste(document.effect, document.selectedPaths, readClip(event.clipboardData!.getData('text/plain')));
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
