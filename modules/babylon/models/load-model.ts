import { extname } from 'pathe';
import type { Model } from '../../assets/assets';
import type { ReadBytes } from '../../assets/read-bytes';

/** Each format's code is imported when it is first needed. Rejects with the cause. */
export async function loadModel(reference: string, bytes: Uint8Array, readBytes: ReadBytes): Promise<Model> {
  const extension = extname(reference).toLowerCase();
  if (extension === '.glb' || extension === '.gltf')
    return (await import('./load-gltf')).loadGltf(bytes, reference, readBytes);
  if (extension === '.fbx') return (await import('./load-fbx')).loadFbx(bytes);
  if (extension === '.obj') return (await import('../../assets/models/obj-surface')).loadObj(bytes);
  throw new Error('its name does not end in .glb, .gltf, .obj or .fbx');
}
