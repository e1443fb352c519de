import { isRecord } from '../../fields/schema';
import { assetLimits, checkCount } from '../asset-limits';
import type { GltfAccessors } from './gltf-accessors';
import type { Gltf } from './plain-gltf';

interface Transform {
  offset?: number[];
  scale?: number[];
  rotation?: number;
  texCoord?: number;
}

interface TextureUse {
  texCoord?: number;
  extensions?: { KHR_texture_transform?: Transform };
}

const float = 5126;

const texturesOf = (part: object): TextureUse[] =>
  Object.entries(part).flatMap(([name, value]): TextureUse[] =>
    !isRecord(value) ? [] : name.endsWith('Texture') ? [value] : texturesOf(value),
  );

/**
 * gltfpack stores UVs as whole numbers, and has each of a material's textures scale them back. A particle's mesh has
 * no material, so that scale is moved into the UVs.
 */
export async function restoreUvs(gltf: Gltf & { materials?: object[] }, arrays: GltfAccessors): Promise<void> {
  const { meshes = [], materials = [], accessors = [] } = gltf;
  const users = materials.map((): Record<string, number>[] => []);
  for (const { material = -1, attributes } of meshes.flatMap(({ primitives }) => primitives))
    if ('TEXCOORD_0' in attributes) users[material]?.push(attributes);
  let total = 0;
  for (const [index, material] of materials.entries()) {
    const textures = texturesOf(material).filter(({ texCoord }) => !texCoord);
    const transforms = textures.map(({ extensions }) => extensions?.KHR_texture_transform);
    const [first] = transforms;
    if (!first || first.rotation || first.texCoord) continue;
    if (transforms.some((each) => JSON.stringify(each) !== JSON.stringify(first))) continue;
    if (users[index].some(({ TEXCOORD_0 }) => accessors[TEXCOORD_0].componentType === float)) continue;
    const { offset = [0, 0], scale = [1, 1] } = first;
    for (const attributes of users[index]) {
      checkCount((total += accessors[attributes.TEXCOORD_0].count), assetLimits.vertices, 'vertices');
      const uvs = (await arrays.read(attributes.TEXCOORD_0)).map((value, i) => offset[i % 2] + value * scale[i % 2]);
      attributes.TEXCOORD_0 = arrays.add(uvs, 'VEC2');
    }
    for (const { extensions } of textures) delete extensions!.KHR_texture_transform;
  }
}
