import type { HostEvent, MenuCommand } from '../../modules/protocol/host-api';
import { boxBeingTyped } from '../ui/typing';
import type { Editor } from './editor';
import { exportDocument } from '../tools/export/export-document';
import { offerPresets } from './gallery/offer-presets';
import { PresetGallery } from './gallery/preset-gallery';
import { importPrefab } from './import-prefab';
import { ShortcutSheet } from './shortcut-sheet';

export function runCommand(editor: Editor, command: MenuCommand | 'saveAndClose'): void {
  const { document, files } = editor;
  const box = boxBeingTyped.current;
  if (command === 'undo' || command === 'redo') {
    if (!box?.travel(command)) document[command]();
    return;
  }
  box?.commit();
  if (command === 'presets') new PresetGallery(editor).show();
  else if (command === 'shortcuts') new ShortcutSheet().show();
  else if (command === 'import') void importPrefab(editor);
  else if (command === 'export:bundle') void exportDocument(editor, 'bundle');
  else if (command === 'export:sheet') void exportDocument(editor, 'sheet');
  else if (command === 'export:unity') void exportDocument(editor, 'unity');
  else if (command === 'new') void files.new().then((isNew) => isNew && offerPresets(editor));
  else void files[command]();
}

export function handleHostEvent(editor: Editor, event: HostEvent): void {
  switch (event.type) {
    case 'command':
      return runCommand(editor, event.command);
    case 'opened':
      boxBeingTyped.current?.commit();
      return void editor.files.receive(event.file);
    case 'openRecent':
      boxBeingTyped.current?.commit();
      return void editor.files.openRecent(event.path);
    case 'reading':
      return editor.files.reading(event.path);
    case 'failed':
      return editor.messages.showFailure(event.message);
  }
}
