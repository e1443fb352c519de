import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { RenderingManager } from '@babylonjs/core/Rendering/renderingManager.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import { endPass, isReplaying, outsideSnapshot } from '../target-internals';
import type { PassView } from './pass-view';

/** Whether a rendering group begins with an empty depth buffer. */
export function clearsDepth(scene: Scene, group: number): boolean {
  const setup = scene.getAutoClearDepthStencilSetup(group);
  return group > 0 && RenderingManager.AUTOCLEAR && setup.autoClear && setup.depth;
}

/**
 * A snapshot replays the draws of one frame, pass by pass, and particles change their draws in every frame. So they get
 * passes of their own, which the snapshot does not count. These come where its own passes end in any case: before the
 * depth is cleared for a rendering group, and at the end of a view.
 */
export class Snapshots {
  static readonly of = memoized((scene: Scene) => new Snapshots(scene));

  /** Those whose last pass ends in the recording where it will end in a replay. */
  private readonly recorded = new WeakSet<PassView>();
  private readonly engine: WebGPUEngine;
  private view?: PassView;
  /** The first group that has not been drawn, and the last one that the game has begun. */
  private next = 0;
  private begun = 0;

  private constructor(private readonly scene: Scene) {
    this.engine = scene.getEngine() as WebGPUEngine;
    scene.onBeforeRenderingGroupObservable.add(({ renderingManager, renderingGroupId: id }) => {
      if (renderingManager !== this.view?.manager) return;
      if (clearsDepth(scene, id)) this.drawUpTo(id);
      this.begun = id;
    });
  }

  begin(view: PassView): void {
    const { engine, recorded } = this;
    this.next = this.begun = 0;
    if (!isReplaying(engine)) recorded.add(view);
    if (recorded.has(view)) this.view = view;
    else engine.onEndFrameObservable.addOnce(() => engine.snapshotRendering && engine.snapshotRenderingReset());
  }

  end(view: PassView): void {
    if (view === this.view) this.drawUpTo(RenderingManager.MAX_RENDERINGGROUPS);
    this.view = undefined;
  }

  private drawUpTo(end: number): void {
    const { engine, scene } = this;
    const view = this.view!;
    endPass(engine);
    if (view.meshes.length > 0)
      outsideSnapshot(engine, () => {
        scene.resetCachedMaterial();
        for (let id = this.next; id < end; id++) {
          if (!view.meshes.some((mesh) => mesh.renderingGroupId === id)) continue;
          if (id > this.begun && clearsDepth(scene, id)) engine.clear(null, false, true, true);
          view.drawGroup(id);
        }
      });
    this.next = end;
  }
}
