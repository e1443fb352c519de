import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import { holds, thaw } from '../late-internals';
import { ScenePasses } from '../passes/scene-passes';
import type { PassView } from '../passes/pass-view';

/**
 * The effects' own models, and the doubles of a game's instances. A frozen scene, an octree and a frame graph's list know only the meshes that were there when
 * they were made, so a view is given those that it has missed.
 */
export class LentMeshes {
  static readonly of = memoized((scene: Scene) => new LentMeshes(scene));

  private readonly meshes = new Set<Mesh>();
  private hasComplained = false;

  private constructor(private readonly scene: Scene) {
    ScenePasses.of(scene).lendModels = (view) => this.lendTo(view);
  }

  add(mesh: Mesh): void {
    this.meshes.add(mesh);
    mesh.onDisposeObservable.addOnce(() => this.meshes.delete(mesh));
    // A frozen mesh would be drawn as it last was, also once it is switched off.
    mesh.onEffectiveEnabledStateChangedObservable.add(() => thaw(mesh));
    // Aggressive priority would leave its bounds where it was made.
    mesh.doNotSyncBoundingInfo = false;
  }

  /** Call it while any mesh dissolves. */
  checkMode(): void {
    if (this.hasComplained || !this.scene.getEngine().snapshotRendering) return;
    this.hasComplained = true;
    Logger.Error('Kunai cannot dissolve meshes under snapshot rendering. Turn it off while such an effect plays.');
  }

  private lendTo(view: PassView): void {
    const { activeCamera, frustumPlanes } = this.scene;
    for (const mesh of this.meshes) {
      if (!mesh.isEnabled() || !mesh.isVisible || !(mesh.layerMask & activeCamera!.layerMask)) continue;
      const group = view.manager.getRenderingGroup(mesh.renderingGroupId);
      if (mesh.subMeshes.some((part) => holds(group, part))) continue;
      mesh.computeWorldMatrix();
      if (!mesh.alwaysSelectAsActiveMesh && !mesh.isInFrustum(frustumPlanes)) continue;
      mesh.skeleton?.prepare();
      for (const part of mesh.subMeshes) view.lend(part);
    }
  }
}
