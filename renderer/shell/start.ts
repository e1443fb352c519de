import { ContextProvider } from '@lit/context';
import { dequal } from 'dequal';
import { handleHostEvent } from './commands';
import { boxBeingTyped } from '../ui/typing';
import { AssetFiles } from '../document/asset-files';
import { Autosaver } from '../document/autosaver';
import { EffectDocument } from '../document/effect-document';
import { FileWorkflow } from '../document/file-workflow';
import { messageOf, Messages } from '../document/messages';
import { newEffect } from '../document/new-effect';
import { type Editor, editorContext } from './editor';
import { listenForFileDrops } from './file-drops';
import { connectHost } from './host';
import { listenForClipboard } from '../inspector/clipboard';
import { EditorLayout } from './editor-layout';
import { Project } from '../project/project';
import { Preview } from '../viewport/preview/preview';
import { rememberSetups } from '../viewport/scenery/remember-setup';
import { listenForShortcuts } from './shortcuts';
import { listenForPendingInput } from './pending-input';
import { openFirstEffect } from './page-reload';
import { loadWebAwesome } from '../ui/web-awesome';
import { keepTabViews } from './tab-views';
import { watchDisk } from './watch-disk';
import { watchPreview } from './watch-preview';

const host = connectHost();
const document = new EffectDocument(newEffect());
const messages = new Messages();
const files = new FileWorkflow(document, host, messages);
const project = new Project(host, files, messages);
const assetFiles = new AssetFiles(host, document);
const preview = new Preview(document, assetFiles, messages.slowWork);
const autosaver = new Autosaver(document, files, host, messages);
const editor: Editor = { host, document, files, project, assetFiles, messages, preview };

let shownState: object | undefined;

/** Text that is typed but not yet committed is work that closing the window would lose. */
function showDocumentState(): void {
  const { all, active } = files.tabs;
  const unsaved = document.unsaved || boxBeingTyped.current !== undefined;
  const othersUnsaved = all.filter((tab) => tab !== active && tab.document.unsaved).map(({ name }) => name);
  const state = { name: all.length > 0 ? files.name : 'Start', unsaved, othersUnsaved };
  if (!dequal(state, shownState)) void host.showDocumentState(state);
  shownState = state;
}

for (const store of [document, files.tabs, boxBeingTyped]) store.subscribe(showDocumentState);
listenForPendingInput(editor);
host.onEvent((event) => handleHostEvent(editor, event));
listenForShortcuts(editor);
listenForFileDrops(editor);
listenForClipboard(editor);
rememberSetups(editor);

const [panelSizes] = await Promise.all([host.panelSizes(), openFirstEffect(editor, autosaver)]);
keepTabViews(editor);
showDocumentState();
const layout = new EditorLayout(editor, panelSizes, (sizes) => {
  host.savePanelSizes(sizes).catch((error) => messages.showFailure(messageOf(error)));
});
new ContextProvider(layout, { context: editorContext, initialValue: editor });
layout.addEventListener('refuse', (event) => messages.showRefusal((event as CustomEvent<string>).detail));
window.document.body.append(layout);
await preview.start();
watchPreview(editor);
const stopWaiting = preview.frames.subscribe(() => {
  stopWaiting();
  void loadWebAwesome();
});
void watchDisk(editor);
