import type { MenuCommand } from '../../modules/protocol/host-api';
import { runCommand } from './commands';
import type { Editor } from './editor';
import { isDesktop } from './host';

/** On the desktop too: left alone, Chromium would spend these keys on the text of a box that was already committed. */
const historyKeys: Record<string, MenuCommand> = { z: 'undo', 'shift+z': 'redo', y: 'redo' };
/** A browser keeps Ctrl+N for itself. */
const fileKeys: Record<string, MenuCommand> = {
  o: 'open',
  p: 'presets',
  s: 'save',
  'shift+s': 'saveAs',
  e: 'export:bundle',
  'shift+e': 'export:sheet',
};

function actionFor(editor: Editor, event: KeyboardEvent): (() => void) | undefined {
  const key = `${event.shiftKey ? 'shift+' : ''}${event.key.toLowerCase()}`;
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    const command = historyKeys[key] ?? (isDesktop ? undefined : fileKeys[key]);
    return command && (() => runCommand(editor, command));
  }
  if (key === 'f1' && !isDesktop) return () => runCommand(editor, 'shortcuts');
  const target = event.composedPath()[0] as Element;
  // Space presses a button that was reached by keyboard, but not one that merely kept the focus after a click.
  if (
    target.matches('input[type=text], input[type=search], textarea, select, option') ||
    (key === ' ' && isKeyboardFocused(target))
  )
    return undefined;
  const { preview } = editor;
  const actions: Record<string, () => void> = {
    ' ': () => preview.togglePlaying(),
    r: () => preview.restart(),
    e: () => preview.fireBurst(),
    f: () => preview.frameEffect(),
    'shift+f': () => preview.frameSelection(),
    g: () => preview.gizmos.toggle(),
    1: () => preview.gizmos.setTool('move'),
    2: () => preview.gizmos.setTool('rotate'),
    3: () => preview.gizmos.setTool('scale'),
    ',': () => preview.stepBy(-1),
    '.': () => preview.stepBy(1),
  };
  return actions[key];
}

let focusedByKeyboard: EventTarget | undefined;

function isKeyboardFocused(target: Element): boolean {
  return target === focusedByKeyboard && target.matches('button, input');
}

export function listenForShortcuts(editor: Editor): void {
  window.addEventListener('keyup', (event) => {
    if (event.key === 'Tab' || event.key === 'F6') focusedByKeyboard = event.composedPath()[0];
  });
  window.addEventListener('keydown', (event) => {
    const action = event.defaultPrevented ? undefined : actionFor(editor, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
