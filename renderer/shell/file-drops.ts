import { type FileKind, kindOfFile } from '../../modules/format/file-kinds';
import { messageOf } from '../document/messages';
import { ImageControl } from '../inspector/image-control';
import type { Editor } from './editor';
import { importFile } from './import-file';

const fields: Record<string, FileKind> = { 'kunai-image-control': 'image', 'kunai-model-control': 'model' };
const advice: Record<'image' | 'model', string> = {
  image: 'Drop an image on a texture field in the inspector.',
  model: 'Drop a model on a model field in the inspector.',
};

function fieldUnder(event: DragEvent): HTMLElement | undefined {
  return event
    .composedPath()
    .find((node): node is HTMLElement => node instanceof HTMLElement && node.localName in fields);
}

async function take(editor: Editor, file: File, field?: HTMLElement): Promise<void> {
  const { files, host, messages, assetFiles } = editor;
  const kind = kindOfFile(file.name);
  if (kind === 'effect') return void files.openDropped(file);
  if (!kind) return void importFile(editor, file);
  if (!field || fields[field.localName] !== kind) return messages.showRefusal(`${file.name}: ${advice[kind]}`);
  const path = await host.takeDroppedAsset(file);
  // The file may be one that was missing or different when it was last read.
  assetFiles.reload();
  if (field instanceof ImageControl) await field.take(path);
  else field.dispatchEvent(new CustomEvent('edit', { detail: path }));
}

/** An effect opens wherever it is dropped, and any other file is imported. An image or a model goes into the field under the pointer. */
export function listenForFileDrops(editor: Editor): void {
  let outline: Animation | undefined;
  let outlined: HTMLElement | undefined;
  const highlight = (target: HTMLElement | undefined): void => {
    if (target === outlined) return;
    outline?.cancel();
    outlined = target;
    // An animation styles the element without touching its attributes, which belong to its own view.
    const look = { outline: '2px solid var(--accent)', outlineOffset: '2px', borderRadius: 'var(--radius)' };
    outline = target?.animate([look, look], { fill: 'forwards' });
  };
  const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      handle(event);
    });

  onFiles('dragover', (event) => {
    event.dataTransfer!.dropEffect = 'copy';
    highlight(fieldUnder(event));
  });
  onFiles('dragleave', () => highlight(undefined));
  onFiles('drop', (event) => {
    highlight(undefined);
    const { files } = event.dataTransfer!;
    if (files.length !== 1) return editor.messages.showRefusal('Drop one file at a time.');
    take(editor, files[0], fieldUnder(event)).catch((error) => editor.messages.showFailure(messageOf(error)));
  });
}
