import { GltfBuilder } from './models';

/** A level of quads, each given by its corners in the editor's space. It is unlit and black, so only particles show. */
export function levelGltf(...quads: number[][][]): string {
  const gltf = new GltfBuilder();
  // Loading mirrors X.
  const corners = quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]).flatMap(([x, y, z]) => [-x, y, z]);
  const material = {
    doubleSided: true,
    pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] },
    extensions: { KHR_materials_unlit: {} },
  };
  return gltf.text({
    meshes: [{ primitives: [{ attributes: { POSITION: gltf.add('VEC3', corners) }, material: 0 }] }],
    materials: [material],
    extensionsUsed: ['KHR_materials_unlit'],
  });
}

export const floorAt = (y: number, reach = 3) => [
  [-reach, y, -reach],
  [reach, y, -reach],
  [reach, y, reach],
  [-reach, y, reach],
];

export const wallAt = (x: number, bottom: number, top: number) => [
  [x, bottom, -3],
  [x, top, -3],
  [x, top, 3],
  [x, bottom, 3],
];
