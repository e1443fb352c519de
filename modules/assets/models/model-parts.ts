import { basename } from 'pathe';
import { bufferFilesOf, imageFilesOf } from './gltf-buffers';

export const isGltf = (reference: string): boolean => /\.(gltf|glb)$/i.test(reference);

/**
 * The buffers and images that have to travel with a glTF, by path from its folder. Other files have none. A model that
 * gives only its shape needs no images.
 */
export function partsOf(reference: string, bytes: Uint8Array, withImages = true): string[] {
  if (!isGltf(reference)) return [];
  const name = basename(reference);
  return [...new Set([...bufferFilesOf(name, bytes), ...(withImages ? imageFilesOf(name, bytes) : [])])];
}
