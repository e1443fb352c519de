import type { HostEvent, MenuCommand } from '../main/host-api';
import { boxBeingTyped } from './controls/typing';
import type { Editor } from './editor';

export function runCommand({ document, files }: Editor, command: MenuCommand | 'saveAndClose'): void {
  const box = boxBeingTyped.current;
  if (command === 'undo' || command === 'redo') {
    if (!box?.travel(command)) document[command]();
    return;
  }
  box?.commit();
  void files[command]();
}

export function handleHostEvent(editor: Editor, event: HostEvent): void {
  switch (event.type) {
    case 'command':
      return runCommand(editor, event.command);
    case 'opened':
      boxBeingTyped.current?.commit();
      return void editor.files.receive(event.file);
    case 'failed':
      return editor.messages.showFailure(event.message);
  }
}
