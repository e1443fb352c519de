import { extname } from 'node:path';
import {
  effectExtensions,
  imageExtensions,
  modelExtensions,
  openedExtensions,
} from '../../../modules/format/file-kinds';

export { effectExtensions, imageExtensions, modelExtensions, openedExtensions };
const unityImageExtensions = ['tif', 'tiff', 'psd', 'exr', 'hdr'];

/** All that an effect may refer to. */
export const assetExtensions = [...imageExtensions, ...unityImageExtensions, ...modelExtensions];

export function hasExtension(path: string, extensions: string[]): boolean {
  return extensions.includes(extname(path).slice(1).toLowerCase());
}

export function withExtension(path: string, extension: string): string {
  return hasExtension(path, [extension]) ? path : `${path}.${extension}`;
}
