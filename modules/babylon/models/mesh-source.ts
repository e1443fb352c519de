import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { MeshSource } from '../../assets/models/mesh-source';

export function sourceOf(mesh: AbstractMesh): MeshSource {
  const { isUnIndexed, sideOrientation, skeleton } = mesh as Mesh;
  return {
    name: mesh.name,
    vertexCount: mesh.getTotalVertices(),
    get isGone() {
      return mesh.isDisposed();
    },
    attribute: (name) => mesh.getVerticesData(name) ?? undefined,
    corners: isUnIndexed ? undefined : (mesh.getIndices() ?? []),
    windsOutward: sideOrientation === Constants.MATERIAL_ClockWiseSideOrientation,
    computeNormals(positions, triangles) {
      const normals = new Float32Array(positions.length);
      VertexData.ComputeNormals(positions, triangles, normals);
      return normals;
    },
    get influences() {
      return ['', 'Extra'].flatMap((set) => {
        const bones = mesh.getVerticesData(`matricesIndices${set}`);
        const weights = mesh.getVerticesData(`matricesWeights${set}`);
        return skeleton && bones && weights
          ? { bones: new Uint32Array(bones), weights: new Float32Array(weights) }
          : [];
      });
    },
    boneCount: skeleton?.bones.length ?? 0,
    worldMatrix: (isRendering) => mesh.computeWorldMatrix(!isRendering).m,
    boneMatrices: () => skeleton!.getTransformMatrices(mesh),
    morphWeights() {
      const manager = mesh.morphTargetManager;
      return manager ? Array.from({ length: manager.numTargets }, (_, i) => manager.getTarget(i).influence) : [];
    },
    morphTarget(index) {
      const target = mesh.morphTargetManager!.getTarget(index);
      return { positions: target.getPositions(), normals: target.getNormals() };
    },
  };
}
