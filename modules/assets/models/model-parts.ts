import { basename } from 'pathe';
import { bufferFilesOf, imageFilesOf } from './gltf-buffers';

/** The buffers and images that have to travel with a glTF, by path from its folder. Other files have none. */
export function partsOf(reference: string, bytes: Uint8Array): string[] {
  if (!/\.(gltf|glb)$/i.test(reference)) return [];
  return [...new Set([bufferFilesOf, imageFilesOf].flatMap((find) => find(basename(reference), bytes)))];
}
