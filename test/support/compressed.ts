import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectFolder } from './environment';
import { GltfBuilder } from './models';

export const compressed = (name: string) => readFileSync(join(projectFolder, 'test/assets/compressed', name));

/** An unlit card of 4×4 m around the origin. Its image is a file's name, or bytes to go in its buffer. */
export function cardGltf(image: string | Buffer, isKtx2 = true) {
  const gltf = new GltfBuilder();
  const attributes = {
    POSITION: gltf.add('VEC3', [2, -2, 0, -2, -2, 0, 2, 2, 0, -2, 2, 0]),
    TEXCOORD_0: gltf.add('VEC2', [0, 1, 1, 1, 0, 0, 1, 0]),
  };
  const words = (bytes: Buffer) => [
    ...new Uint32Array(Uint8Array.from([...bytes, 0, 0, 0]).buffer, 0, (bytes.length + 3) >> 2),
  ];
  const stored =
    typeof image === 'string'
      ? { uri: image }
      : { bufferView: gltf.add('SCALAR', words(image), Uint32Array), mimeType: 'image/ktx2' };
  const extensions = ['KHR_materials_unlit', ...(isKtx2 ? ['KHR_texture_basisu'] : [])];
  return gltf.text({
    extensionsUsed: extensions,
    extensionsRequired: extensions,
    meshes: [{ primitives: [{ attributes, material: 0, mode: 5 }] }],
    images: [stored],
    textures: [isKtx2 ? { extensions: { KHR_texture_basisu: { source: 0 } } } : { source: 0 }],
    materials: [
      {
        doubleSided: true,
        pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
        extensions: { KHR_materials_unlit: {} },
      },
    ],
  });
}
