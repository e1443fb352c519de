import {
  type BufferAttribute,
  DetachedBindMode,
  type InterleavedBufferAttribute,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import type { MeshSource } from '../../assets/models/mesh-source';

const [toOwn, bone] = [new Matrix4(), new Matrix4()];

/** As floats, however they are stored. */
function valuesOf(attribute: BufferAttribute | InterleavedBufferAttribute | undefined): Float32Array | undefined {
  if (!attribute) return undefined;
  const { count, itemSize, array } = attribute;
  if (array instanceof Float32Array && array.length === count * itemSize) return array;
  return new Float32Array(count * itemSize).map((_, i) =>
    attribute.getComponent(Math.floor(i / itemSize), i % itemSize),
  );
}

export const isDrawnMesh = (object: Object3D): object is Mesh =>
  'isMesh' in object && (object as Mesh).geometry.attributes.position?.count >= 3;

/** It reads the matrices as they stand, so they must be up to date. */
export function sourceOf(mesh: Mesh): MeshSource {
  const { attributes, index, morphAttributes, morphTargetsRelative } = mesh.geometry;
  const skinned = mesh as SkinnedMesh;
  const bones = skinned.skeleton?.bones ?? [];
  const matrices = new Float32Array(16 * bones.length);
  const morphed = (name: 'position' | 'normal', target: number): Float32Array | undefined => {
    const [values, rest] = [valuesOf(morphAttributes[name]?.[target]), valuesOf(attributes[name])];
    return morphTargetsRelative && rest ? values?.map((change, i) => rest[i] + change) : values;
  };
  const targets = (morphAttributes.position ?? []).map((_, i) => ({
    positions: morphed('position', i),
    normals: morphed('normal', i),
  }));
  const [joints, weights] = [valuesOf(attributes.skinIndex), valuesOf(attributes.skinWeight)];
  return {
    name: mesh.name,
    vertexCount: attributes.position.count,
    isGone: false,
    attribute: (name) => valuesOf(attributes[name]),
    corners: index?.array,
    windsOutward: true,
    influences: bones.length > 0 && joints && weights ? [{ bones: Uint32Array.from(joints), weights }] : [],
    boneCount: bones.length,
    worldMatrix: () => mesh.matrixWorld.elements,
    boneMatrices() {
      const { bindMode, bindMatrix, matrixWorld, skeleton } = skinned;
      toOwn.copy(bindMode === DetachedBindMode ? bindMatrix : matrixWorld).invert();
      for (let i = 0; i < bones.length; i++)
        bone
          .multiplyMatrices(toOwn, bones[i].matrixWorld)
          .multiply(skeleton.boneInverses[i])
          .multiply(bindMatrix)
          .toArray(matrices, 16 * i);
      return matrices;
    },
    morphWeights: () => mesh.morphTargetInfluences?.slice(0, targets.length) ?? [],
    morphTarget: (target) => targets[target],
  };
}
