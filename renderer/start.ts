import { ContextProvider } from '@lit/context';
import { dequal } from 'dequal';
import { handleHostEvent } from './commands';
import { boxBeingTyped } from './controls/typing';
import { EffectDocument } from './document/effect-document';
import { FileWorkflow } from './document/file-workflow';
import { Messages } from './document/messages';
import { newEffect } from './document/new-effect';
import { type Editor, editorContext } from './editor';
import { connectHost } from './host';
import { EditorLayout } from './panels/editor-layout';
import { Preview } from './preview/preview';
import { listenForShortcuts } from './shortcuts';
import { drags } from './ui/drag';

const host = connectHost();
const document = new EffectDocument(newEffect());
const messages = new Messages();
const files = new FileWorkflow(document, host, messages);
const preview = new Preview(document, (path) => host.readAsset(path));
const editor: Editor = { host, document, files, messages, preview };

let shownState: object | undefined;

/** Text that is typed but not yet committed is work that closing the window would lose. */
function showDocumentState(): void {
  const state = { name: files.name, unsaved: document.unsaved || boxBeingTyped.current !== undefined };
  if (!dequal(state, shownState)) void host.showDocumentState(state);
  shownState = state;
}

document.subscribe(showDocumentState);
boxBeingTyped.subscribe(showDocumentState);
drags.addEventListener('start', () => document.beginGesture());
drags.addEventListener('end', () => document.endGesture());
host.onEvent((event) => handleHostEvent(editor, event));
listenForShortcuts(editor);

await files.openLaunchFile();
showDocumentState();
const layout = new EditorLayout();
new ContextProvider(layout, { context: editorContext, initialValue: editor });
layout.addEventListener('refuse', (event) => messages.showRefusal((event as CustomEvent<string>).detail));
window.document.body.append(layout);
await preview.start();
