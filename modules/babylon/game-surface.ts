import type { Node } from '@babylonjs/core/node.js';
import type { GameSurface } from '../assets/assets';
import { posedSurface } from '../runtime/meshes/posed-meshes';
import { rigOf, shownMeshes } from './dissolve/game-body';

/** Of the visible meshes in and under some nodes. Throws the cause. */
export function surfaceOf(nodes: readonly Node[], effectRoot: Node | undefined): GameSurface {
  const meshes = [...new Set(nodes.flatMap((node) => shownMeshes(node, effectRoot)))];
  if (meshes.length === 0) throw new Error('there is no visible mesh in what it was given');
  const crowd = meshes.find(({ hasThinInstances }) => hasThinInstances);
  if (crowd) throw new Error(`${JSON.stringify(crowd.name)} has thin instances`);
  // As a glTF's materials have them.
  const conventions = meshes.map(({ material }) => ({
    linearColors: !!material?.getClassName().includes('PBR'),
    uvsFromTop: material?.getActiveTextures()[0]?.getInternalTexture()?.invertY === false,
  }));
  const [first] = meshes;
  const origin = [first, ...meshes, ...meshes.map(({ skeleton }) => skeleton)] as const;
  return posedSurface(rigOf(first, meshes), origin, first.getScene().useRightHandedSystem, conventions);
}
