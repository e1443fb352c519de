/** Undo for each text box. The browser keeps one list for the whole page, and so would go on into other boxes. */
import { isTextBox } from './focus';

interface TextHistory {
  texts: string[];
  at: number;
  /** The `inputType` of the last change. A run of one type is one step. */
  run?: string;
}

const histories = new WeakMap<HTMLInputElement, TextHistory>();

function record(box: HTMLInputElement, run?: string): TextHistory {
  const history = histories.get(box) ?? { texts: [box.value], at: 0 };
  histories.set(box, history);
  if (box.value === history.texts[history.at]) return history;
  if (!run || run !== history.run) history.at++;
  history.texts.splice(history.at, Infinity, box.value);
  history.run = run;
  return history;
}

/** False if there is no such step. */
export function travelInText(box: HTMLInputElement, direction: 'undo' | 'redo'): boolean {
  const history = record(box);
  const to = history.at + (direction === 'undo' ? -1 : 1);
  if (!(to in history.texts)) return false;
  [history.at, history.run, box.value] = [to, undefined, history.texts[to]];
  box.select();
  box.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  return true;
}

/** Whether all that was typed has been undone. */
export function isUndone(box: HTMLInputElement): boolean {
  return histories.get(box)?.at === 0;
}

export function forgetText(box: HTMLInputElement): void {
  histories.delete(box);
}

export function listenForTyping(): void {
  const listen = (type: 'beforeinput' | 'input', handle: (box: HTMLInputElement, event: InputEvent) => void): void =>
    window.addEventListener(
      type,
      (event) => {
        const [box] = event.composedPath();
        if (isTextBox(box)) handle(box, event as InputEvent);
      },
      true,
    );
  listen('beforeinput', (box) => {
    const history = record(box);
    if (box.selectionStart !== box.selectionEnd) history.run = undefined;
  });
  listen('input', (box, { inputType }) => histories.has(box) && record(box, inputType));
}
