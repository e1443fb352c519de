import { type FileKind, kindOfFile } from '../../modules/format/file-kinds';
import { messageOf } from '../document/messages';
import { addEffect } from '../hierarchy/add-effect';
import { ImageControl } from '../inspector/image-control';
import { draggedKind, dragTypes } from '../project/browser-drags';
import { useTexture } from '../project/use-texture';
import type { Editor } from './editor';
import { importFile } from './import-file';

const fields: Record<string, FileKind> = { 'kunai-image-control': 'image', 'kunai-model-control': 'model' };
const advice: Record<'image' | 'model', string> = {
  image: 'Drop an image on a texture field in the inspector.',
  model: 'Drop a model on a model field in the inspector.',
};

function under(event: DragEvent, names: readonly string[]): HTMLElement | undefined {
  return event
    .composedPath()
    .find((node): node is HTMLElement => node instanceof HTMLElement && names.includes(node.localName));
}

const fieldUnder = (event: DragEvent): HTMLElement | undefined => under(event, Object.keys(fields));

/** What takes each kind of file from the folder's browser. The list of systems takes effects by itself. */
const takers: Record<FileKind, string[]> = {
  effect: ['kunai-viewport', 'kunai-tab-strip', 'kunai-start-page'],
  image: ['kunai-image-control', 'kunai-viewport'],
  model: ['kunai-model-control'],
};

async function setField(field: HTMLElement, path: string): Promise<void> {
  if (field instanceof ImageControl) await field.take(path);
  else field.dispatchEvent(new CustomEvent('edit', { detail: path }));
}

function takeFromBrowser(editor: Editor, event: DragEvent, kind: FileKind, taker: HTMLElement): Promise<unknown> {
  const path = event.dataTransfer!.getData(dragTypes[kind]);
  const isOnView = taker.localName === 'kunai-viewport';
  if (kind !== 'effect') return isOnView ? useTexture(editor, path) : setField(taker, path);
  if (!isOnView) return editor.files.openRecent(path);
  return addEffect(editor, path, event.altKey || event.ctrlKey ? 'copy' : 'reference');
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
  await setField(field, path);
}

/** An effect or a folder opens wherever it is dropped, and any other file is imported. An image or a model goes into the field under the pointer. */
export function listenForFileDrops(editor: Editor): void {
  let outline: Animation | undefined;
  let outlined: HTMLElement | undefined;
  const highlight = (target: HTMLElement | undefined): void => {
    if (target === outlined) return;
    outline?.cancel();
    outlined = target;
    // An animation styles the element without touching its attributes, which belong to its own view.
    const outlineOffset = target && target.localName in fields ? '2px' : '-2px';
    const look = { outline: '2px solid var(--accent)', outlineOffset, borderRadius: 'var(--radius)' };
    outline = target?.animate([look, look], { fill: 'forwards' });
  };
  const fail = (error: unknown): void => editor.messages.showFailure(messageOf(error));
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
    const { files, items } = event.dataTransfer!;
    if (files.length !== 1) return editor.messages.showRefusal('Drop one file at a time.');
    const isFolder = [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder) void editor.project.open(editor.host.openDroppedFolder(files[0]));
    else take(editor, files[0], fieldUnder(event)).catch(fail);
  });

  for (const type of ['dragover', 'drop'] as const) {
    window.addEventListener(type, (event) => {
      const kind = draggedKind(event);
      if (!kind) return;
      const taker = event.defaultPrevented ? undefined : under(event, takers[kind]);
      highlight(type === 'drop' ? undefined : taker);
      if (!taker) return;
      event.preventDefault();
      if (type === 'drop') takeFromBrowser(editor, event, kind, taker).catch(fail);
      else event.dataTransfer!.dropEffect = 'copy';
    });
  }
  window.addEventListener('dragend', () => highlight(undefined));
}
