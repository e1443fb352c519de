import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';

/** Three vertex numbers for each triangle, with `(b − a) × (c − a)` pointing inward as in Babylon's own meshes. */
export function trianglesOf(mesh: AbstractMesh): Uint32Array {
  const { isUnIndexed, sideOrientation } = mesh as Mesh;
  const vertexCount = mesh.getTotalVertices();
  const corners = isUnIndexed
    ? new Uint32Array(vertexCount).map((_, i) => i)
    : new Uint32Array(mesh.getIndices() ?? []);
  const triangles = corners.subarray(0, corners.length - (corners.length % 3));
  if (triangles.some((vertex) => vertex >= vertexCount)) {
    throw new Error('it is damaged: a triangle names a vertex that is not there');
  }
  return sideOrientation === Constants.MATERIAL_ClockWiseSideOrientation ? triangles.reverse() : triangles;
}
