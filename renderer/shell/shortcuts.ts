import type { MenuCommand } from '../../modules/protocol/host-api';
import { cancelDrag, drags, isDragging } from '../ui/drag';
import { isTextBox } from '../ui/focus';
import { chordOf } from '../ui/keys';
import { isModalOpen } from '../ui/modal';
import { runCommand } from './commands';
import type { Editor } from './editor';
import { isDesktop } from './host';

/** On the desktop too, or Chromium would spend these keys on its own history of the page's text. */
const historyKeys: Record<string, MenuCommand> = { 'Ctrl+z': 'undo', 'Shift+Ctrl+z': 'redo', 'Ctrl+y': 'redo' };
/** A browser keeps those with Ctrl for its own tabs. */
const tabKeys: Record<string, MenuCommand> = {
  'Ctrl+Tab': 'nextTab',
  'Ctrl+PageDown': 'nextTab',
  'Alt+PageDown': 'nextTab',
  'Shift+Ctrl+Tab': 'previousTab',
  'Ctrl+PageUp': 'previousTab',
  'Alt+PageUp': 'previousTab',
  'Ctrl+w': 'closeTab',
  'Alt+w': 'closeTab',
};
/** The desktop's menu has these. A browser keeps Ctrl+N for itself. */
const browserKeys: Record<string, MenuCommand> = {
  'Ctrl+o': 'open',
  'Shift+Ctrl+o': 'openFolder',
  'Ctrl+b': 'toggleBrowser',
  'Ctrl+p': 'presets',
  'Ctrl+s': 'save',
  'Shift+Ctrl+s': 'saveAs',
  'Ctrl+Alt+s': 'saveAll',
  'Ctrl+e': 'export:bundle',
  'Shift+Ctrl+e': 'export:sheet',
  F1: 'shortcuts',
};

/** Whether the focus was last moved by Tab or F6, and not by the pointer. */
let isTabbing = false;

/** Space presses a control that was reached by keyboard, but not one that merely kept the focus after a click. */
function ownsKey(target: Element, key: string): boolean {
  const isInMenu = target instanceof HTMLOptionElement;
  return isTextBox(target) || isInMenu || (key === ' ' && isTabbing && target.matches('button, input, select'));
}

function actionFor(editor: Editor, event: KeyboardEvent): (() => void) | undefined {
  const chord = `${event.shiftKey ? 'Shift+' : ''}${chordOf(event)}`;
  if (chord in historyKeys) return () => runCommand(editor, historyKeys[chord]);
  if (isModalOpen()) return undefined;
  if (chord in tabKeys) return () => runCommand(editor, tabKeys[chord]);
  if (chord in browserKeys && !isDesktop) return () => runCommand(editor, browserKeys[chord]);
  if (ownsKey(event.composedPath()[0] as Element, event.key)) return undefined;
  if (editor.files.tabs.all.length === 0) return undefined;
  const { preview } = editor;
  const actions: Record<string, () => void> = {
    ' ': () => preview.transport.togglePlaying(),
    r: () => preview.transport.restart(),
    e: () => preview.bursts.fire(),
    f: () => preview.camera.frameEffect(),
    'Shift+f': () => preview.camera.frameSelection(),
    g: () => preview.gizmos.toggle(),
    1: () => preview.gizmos.setTool('move'),
    2: () => preview.gizmos.setTool('rotate'),
    3: () => preview.gizmos.setTool('scale'),
    ',': () => preview.transport.stepBy(-1),
    '.': () => preview.transport.stepBy(1),
  };
  return actions[chord];
}

export function listenForShortcuts(editor: Editor): void {
  const perform = (event: KeyboardEvent): void => {
    const action = event.defaultPrevented ? undefined : actionFor(editor, event);
    if (!action) return;
    event.preventDefault();
    action();
  };
  /** The shortcuts work through a drag. The focused control must not hear keys, or it could change what is held. */
  const performInDrag = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key === 'Escape') cancelDrag();
    else perform(event);
    // The app's menu still gets its own keys.
    if (!event.ctrlKey && !event.metaKey) event.preventDefault();
  };
  const heardFirst = (event: KeyboardEvent): void => {
    if (isDragging()) performInDrag(event);
    else if (event.key === 'Tab' || event.key === 'F6') isTabbing = true;
  };
  window.addEventListener('keydown', heardFirst, true);
  window.addEventListener('keydown', perform);
  window.addEventListener('pointerdown', () => (isTabbing = false), true);
  keepAltFromMenuBar();
}

/** Alt by itself focuses the menu bar, where the next shortcut would open a menu. Alt that slowed a drag must not. */
function keepAltFromMenuBar(): void {
  let hasDragged = false;
  drags.addEventListener('start', () => (hasDragged = true));
  window.addEventListener('keydown', ({ key, repeat }) => key === 'Alt' && !repeat && (hasDragged = false));
  window.addEventListener('keyup', (event) => event.key === 'Alt' && hasDragged && event.preventDefault());
}
