/**
 * The one rule for input that is under way: typed text is committed, as its own step of undo, and a drag is ended,
 * before anything else happens. No control has to do either.
 */
import { drags, endDrag } from '../ui/drag';
import { focusedTextBox } from '../ui/focus';
import { chordOf } from '../ui/keys';
import { listenForTyping } from '../ui/text-history';
import { boxBeingTyped } from '../ui/typing';
import type { Editor } from './editor';

/** They leave a box, nudge its value or reset it. */
const committingKeys = ['Tab', 'ArrowUp', 'ArrowDown', 'Alt+r'];

/** For what does not begin with a press or a key in the page, such as a command of the app's menu. */
export function finishInput(): void {
  endDrag();
  boxBeingTyped.current?.commit();
}

export function listenForPendingInput({ document, messages }: Editor): void {
  // The window hears an event first. Lit draws between one listener and the next, so by the time a control hears it,
  // that control holds the committed value.
  const first = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): void =>
    window.addEventListener(type, handle, true);

  first('pointerdown', (press) => {
    messages.keepsRefusal = false;
    const box = focusedTextBox();
    if (press.composedPath()[0] === box) return;
    const wasTyping = boxBeingTyped.current !== undefined;
    finishInput();
    // Not every press moves the focus, and a box that kept it would take the next shortcut.
    box?.blur();
    messages.keepsRefusal = wasTyping;
  });
  first('keydown', (event) => {
    const box = committingKeys.includes(chordOf(event)) && !event.isComposing ? boxBeingTyped.current : undefined;
    messages.keepsRefusal = false;
    box?.commit();
    messages.keepsRefusal = box !== undefined;
  });
  first('drop', finishInput);
  listenForTyping();

  drags.addEventListener('start', () => document.beginGesture());
  drags.addEventListener('cancel', () => document.cancelGesture());
  drags.addEventListener('end', () => document.endGesture());
  // A slow open can finish under a drag, which belongs to the effect before.
  let { generation } = document;
  document.subscribe(() => {
    if (generation === document.generation) return;
    ({ generation } = document);
    endDrag();
  });
}
