import type { Mesh, MeshStandardMaterial, Object3D, Scene, SkinnedMesh } from 'three';
import type { GameSurface } from '../../assets/assets';
import type { GameRig } from '../../runtime/meshes/game-body';
import { posedSurface } from '../../runtime/meshes/posed-meshes';
import { stillSpans } from '../locate';
import { isDrawnMesh, sourceOf } from './mesh-source';

/** An object itself may be hidden, as a character is before it teleports in. An effect that rides on it is no part of it. */
export function shownMeshes(objects: readonly Object3D[], effectRoot: Object3D | undefined): Mesh[] {
  const within = (object: Object3D): Mesh[] => [
    ...(isDrawnMesh(object) ? [object] : []),
    ...object.children.filter((child) => child.visible && child !== effectRoot).flatMap(within),
  ];
  const meshes = [...new Set(objects.flatMap(within))];
  if (meshes.length === 0) throw new Error('there is no visible mesh in what it was given');
  const crowd = meshes.find((mesh) => 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh);
  if (crowd) throw new Error(`${JSON.stringify(crowd.name)} is instanced or batched`);
  return meshes;
}

const hasAbove = (object: Object3D, others: ReadonlySet<Object3D>): boolean =>
  !!object.parent && (others.has(object.parent) || hasAbove(object.parent, others));

export function rigOf(root: Object3D, meshes: readonly Mesh[], scene: Scene): GameRig {
  const moving = new Set([root, ...meshes, ...meshes.flatMap((mesh) => (mesh as SkinnedMesh).skeleton?.bones ?? [])]);
  const tops = [...moving].filter((object) => !hasAbove(object, moving));
  const prepare = (): void => tops.forEach((top) => top.updateWorldMatrix(true, true));
  prepare();
  return {
    meshes: meshes.map(sourceOf),
    rootMatrix: () => root.matrixWorld.elements,
    stillSpan: () => stillSpans.get(scene),
    prepare,
  };
}

/** Of the visible meshes in and under some objects. Throws the cause. */
export function surfaceOf(objects: readonly Object3D[], effectRoot: Object3D | undefined, scene: Scene): GameSurface {
  const meshes = shownMeshes(objects, effectRoot);
  const conventions = meshes.map(({ material }) => ({
    linearColors: true,
    uvsFromTop: (material as MeshStandardMaterial).map?.flipY === false,
  }));
  const origin = [
    meshes[0],
    ...meshes,
    ...meshes.flatMap((mesh) => [mesh.geometry, (mesh as SkinnedMesh).skeleton]),
  ] as const;
  return posedSurface(rigOf(meshes[0], meshes, scene), origin, true, conventions);
}
