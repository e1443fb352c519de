import type { HostEvent, MenuCommand } from '../../modules/protocol/host-api';
import { focusChain, focusedTextBox } from '../ui/focus';
import { isModalOpen } from '../ui/modal';
import { travelInText } from '../ui/text-history';
import { InputBox } from '../inspector/controls/input-box';
import { checkFolder } from '../project/check-folder';
import { exportFolder } from '../project/export-folder';
import type { Editor } from './editor';
import { exportDocument } from '../tools/export/export-document';
import { offerPresets } from './gallery/offer-presets';
import { PresetGallery } from './gallery/preset-gallery';
import { importFile } from './import-file';
import { finishInput } from './pending-input';
import { offerDownload } from './offer-download';
import { ShortcutSheet } from './shortcut-sheet';

/** Typing in the focused box comes first. Only a box that stands for a value goes on into the effect's history. */
function travel({ document }: Editor, direction: 'undo' | 'redo'): void {
  const box = focusedTextBox();
  if (box && (travelInText(box, direction) || !(focusChain().at(-2) instanceof InputBox))) return;
  finishInput();
  if (!isModalOpen()) document[direction]();
}

export function runCommand(editor: Editor, command: MenuCommand | 'saveAndClose'): void {
  const { files, project, host } = editor;
  if (command === 'undo' || command === 'redo') return travel(editor, command);
  finishInput();
  // The native menu stays in reach of a modal, which belongs to the effect on show.
  if (command.endsWith('Tab') && isModalOpen()) return;
  if (files.tabs.all.length === 0 && /^(save(As)?$|export:|record$)/.test(command)) return;
  if (command === 'presets') new PresetGallery(editor).show();
  else if (command === 'shortcuts') new ShortcutSheet().show();
  else if (command === 'import') void importFile(editor);
  else if (command === 'export:bundle') void exportDocument(editor, 'bundle');
  else if (command === 'export:sheet') void exportDocument(editor, 'sheet');
  else if (command === 'record') void exportDocument(editor, 'clip');
  else if (command === 'export:unity') void exportDocument(editor, 'unity');
  else if (command === 'new') void files.new().then((isNew) => isNew && offerPresets(editor));
  else if (command === 'openFolder') void project.open(host.chooseFolder(undefined));
  else if (command === 'closeFolder') project.close();
  else if (command === 'toggleBrowser') project.toggle();
  else if (command === 'checkFolder') void checkFolder(editor);
  else if (command === 'exportFolder') void exportFolder(editor);
  else if (command === 'closeTab') void files.close();
  else if (command === 'nextTab') void files.showNeighbor(1);
  else if (command === 'previousTab') void files.showNeighbor(-1);
  else void files[command]();
}

export function handleHostEvent(editor: Editor, event: HostEvent): void {
  switch (event.type) {
    case 'command':
      return runCommand(editor, event.command);
    case 'opened':
      finishInput();
      return void editor.files.receive(event.file);
    case 'openRecent':
      finishInput();
      return void editor.files.openRecent(event.path);
    case 'openFolder':
      return void editor.project.open(editor.host.reopenFolder(event.path));
    case 'reading':
      return editor.files.reading(event.path);
    case 'serverStopped':
      return offerDownload(editor);
    case 'failed':
      return editor.messages.showFailure(event.message);
  }
}
