import type { FileKind } from '../../modules/format/file-kinds';
import { effectDragType } from '../hierarchy/add-effect';

/** What a drag from the browser holds: the absolute path by the file's kind, and the name for a move. */
export const dragTypes: Record<FileKind | 'name', string> = {
  effect: effectDragType,
  image: 'application/x-kunai-image',
  model: 'application/x-kunai-model',
  name: 'application/x-kunai-name',
};

export function draggedKind({ dataTransfer }: DragEvent): FileKind | undefined {
  return (['effect', 'image', 'model'] as const).find((kind) => dataTransfer?.types.includes(dragTypes[kind]));
}
