import { extname } from 'node:path';

export const effectExtensions = ['vfx'];
export const imageExtensions = ['png', 'jpg', 'jpeg', 'webp', 'tga', 'gif', 'bmp', 'avif'];
const unityImageExtensions = ['tif', 'tiff', 'psd', 'exr', 'hdr'];
export const modelExtensions = ['glb', 'gltf', 'obj', 'fbx'];

/** All that an effect may refer to. */
export const assetExtensions = [...imageExtensions, ...unityImageExtensions, ...modelExtensions];

export function hasExtension(path: string, extensions: string[]): boolean {
  return extensions.includes(extname(path).slice(1).toLowerCase());
}

export function withEffectExtension(path: string): string {
  return hasExtension(path, effectExtensions) ? path : `${path}.vfx`;
}
