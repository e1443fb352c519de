/** The files that Kunai opens, by their extensions. */
import { extname } from 'pathe';

export const effectExtensions = ['vfx'];
export const bundleExtensions = ['vfxb'];
export const openedExtensions = [...effectExtensions, ...bundleExtensions];
export const imageExtensions = ['png', 'jpg', 'jpeg', 'webp', 'tga', 'ktx2', 'gif', 'bmp', 'avif'];
export const modelExtensions = ['glb', 'gltf', 'obj', 'fbx'];

/** Of the main file of each kind of export. */
export const exportExtensions = { bundle: 'vfxb', sheet: 'png', unity: 'prefab' };
export type ExportTarget = keyof typeof exportExtensions;
export const exportNames: Record<ExportTarget, string> = {
  bundle: 'Bundle',
  sheet: 'Sprite Sheet',
  unity: 'Unity Prefab',
};

export type FileKind = 'effect' | 'image' | 'model';

export function kindOfFile(name: string): FileKind | undefined {
  const extension = extname(name).slice(1).toLowerCase();
  if (openedExtensions.includes(extension)) return 'effect';
  if (imageExtensions.includes(extension)) return 'image';
  return modelExtensions.includes(extension) ? 'model' : undefined;
}
