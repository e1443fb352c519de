/** The files that Kunai opens, by their extensions. */
import { extname } from 'pathe';

export const effectExtensions = ['vfx'];
export const imageExtensions = ['png', 'jpg', 'jpeg', 'webp', 'tga', 'gif', 'bmp', 'avif'];
export const modelExtensions = ['glb', 'gltf', 'obj', 'fbx'];

export type FileKind = 'effect' | 'image' | 'model';

export function kindOfFile(name: string): FileKind | undefined {
  const extension = extname(name).slice(1).toLowerCase();
  if (effectExtensions.includes(extension)) return 'effect';
  if (imageExtensions.includes(extension)) return 'image';
  return modelExtensions.includes(extension) ? 'model' : undefined;
}
