import type { ModelLoader } from './model-loader';
import type { Model } from '../assets';
import type { ReadBytes } from '../read-bytes';

/** An engine's code for the formats that need one. */
interface Formats {
  gltf(): Promise<{ loadGltf(bytes: Uint8Array, reference: string, readBytes: ReadBytes): Promise<Model> }>;
  fbx(): Promise<{ loadFbx(bytes: Uint8Array): Promise<Model> }>;
}

/** Each format's code is imported when it is first needed. */
export const loadModelWith =
  ({ gltf, fbx }: Formats): ModelLoader['load'] =>
  async (reference, bytes, readBytes) => {
    if (/\.(glb|gltf)$/i.test(reference)) return (await gltf()).loadGltf(bytes, reference, readBytes);
    if (/\.fbx$/i.test(reference)) return (await fbx()).loadFbx(bytes);
    if (/\.obj$/i.test(reference)) return (await import('./obj-surface')).loadObj(bytes);
    throw new Error('its name does not end in .glb, .gltf, .obj or .fbx');
  };
