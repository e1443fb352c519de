import { type AnimationClip, Group, type Mesh, type Object3D } from 'three';
import type { Model } from '../../assets/assets';
import { joinedModel } from '../../assets/models/joined-model';
import type { Conventions } from '../../assets/models/paint';
import { Animator } from './animator';
import { isDrawnMesh, sourceOf } from './mesh-source';

/** In the order of their vertices in a model's surface. */
export const meshesUnder = (root: Object3D): Mesh[] => root.getObjectsByProperty('isMesh', true).filter(isDrawnMesh);

/** Puts a file's scene in the left-handed space of a model, in metres. */
export function inModelSpace(scene: Object3D, metres = 1): Group {
  const root = new Group().add(scene);
  root.scale.set(-metres, metres, metres);
  return root;
}

/** Throws the cause. */
export function modelOf(root: Group, clips: readonly AnimationClip[], conventions: Conventions): Model {
  const animator = new Animator(root);
  const nodes: Object3D[] = [];
  root.children[0].traverse((node) => nodes.push(node));
  root.updateMatrixWorld(true);
  return joinedModel(
    {
      meshes: meshesUnder(root).map(sourceOf),
      // The loader changes the names that its animations could not spell.
      nodes: nodes.map((node) => ({
        name: node.userData.name ?? node.userData.originalName ?? node.name,
        matrix: () => (node.updateWorldMatrix(true, false), node.matrixWorld.elements),
      })),
      animations: clips.map((clip) => ({
        name: clip.name,
        seconds: clip.duration,
        pose: (seconds) => animator.pose(clip, seconds),
      })),
      prepare: () => root.updateMatrixWorld(true),
    },
    conventions,
  );
}
