import type { Editor } from '../editor';
import { PresetGallery } from './preset-gallery';

const key = 'presets';

/** Points a new document to the gallery, until work on it begins. */
export function offerPresets(editor: Editor): void {
  const { document, messages } = editor;
  const { effect } = document;
  const withdraw = (): void => {
    unsubscribe();
    messages.withdraw(key);
  };
  const unsubscribe = document.subscribe(() => document.effect !== effect && withdraw());
  messages.offer(key, {
    text: 'Build on these embers, or start from a finished effect.',
    choices: { 'Browse presets…': () => new PresetGallery(editor).show() },
    dismiss: withdraw,
  });
}
