import type { System } from '../../modules/format/effect';
import { stack } from '../../modules/stack/stack';
import { withLibrarySprite } from '../document/flipbook-tiles';
import { isFromLibrary } from '../inspector/image-control';
import type { Editor } from '../shell/editor';

/** Makes an image the texture of the selected systems, as a drop on their Texture field would. */
export async function useTexture({ host, document, messages }: Editor, path: string): Promise<void> {
  const { generation } = document;
  const hasTiles = await isFromLibrary(host, path).catch(() => false);
  const { selected } = document;
  if (generation !== document.generation) return;
  if (!selected || selected.system.group || selected.system.nested)
    return messages.showRefusal('Select a system first, or drop the image on a texture field.');
  messages.attempt('Texture', () => {
    if (hasTiles) document.changeSelected(selected.path, (system: System) => withLibrarySprite(system, path));
    else document.setSelectedField([...selected.path, 'material', 'texture'], stack.material.fields.texture, path);
  });
}
