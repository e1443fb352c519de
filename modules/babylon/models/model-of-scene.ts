import type { Scene } from '@babylonjs/core/scene.js';
import type { Model } from '../../assets/assets';
import { joinedModel } from '../../assets/models/joined-model';
import type { Conventions } from '../../assets/models/paint';
import { Animator } from './animator';
import { sourceOf } from './mesh-source';

/** Throws the cause. */
export function modelOf(scene: Scene, conventions: Conventions): Model {
  const animator = new Animator(scene.animationGroups);
  return joinedModel(
    {
      meshes: scene.meshes.map(sourceOf),
      nodes: scene.transformNodes.map((node) => ({ name: node.name, matrix: () => node.computeWorldMatrix(true).m })),
      animations: scene.animationGroups.map((group) => ({
        name: group.name,
        seconds: animator.secondsOf(group),
        pose: (seconds) => animator.pose(group, seconds),
      })),
      prepare: () => scene.skeletons.forEach((skeleton) => skeleton.prepare(true)),
    },
    conventions,
  );
}
