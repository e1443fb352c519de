import type { Camera as BabylonCamera } from '@babylonjs/core/Cameras/camera.js';
import type { FrameGraphObjectRendererTask as Task } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
import type { MirrorTexture } from '@babylonjs/core/Materials/Textures/mirrorTexture.js';
import type { ObjectRenderer } from '@babylonjs/core/Rendering/objectRenderer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../base/memoized';
import type { Camera } from '../runtime/camera';
import type { Draw } from '../runtime/draws/draw';
import { describeView } from './cameras';
import { drawsBothEyes } from './internals';
import type { ParticleMesh } from './particle-mesh';
import { PassMesh } from './passes/pass-mesh';
import { snapshotsOf } from './passes/rehearsal-code';
import { View } from './view';

const isOwn = (mesh: object): boolean => mesh instanceof PassMesh;

/** Finds each pass of a scene that shows particles, and gives it its draws. */
export class SceneViews {
  private readonly watched = new WeakSet<ObjectRenderer>();
  /** The scene's active camera, while a target's may have taken its place. */
  private ofFrame: BabylonCamera | null = null;
  private endedFrame: number;

  constructor(
    private readonly scene: Scene,
    private readonly drawsFor: (camera: Camera) => readonly Draw[],
  ) {
    const viewOf = memoized<BabylonCamera, View>(() => new View(scene, scene.renderingManager));
    let view: View | undefined;
    // Later than the game's own `onBeforeRender`, so that an effect does not trail its parent by a frame, and before the
    // scene picks its meshes, of which some may dissolve. A rig's own camera draws nothing.
    scene.onBeforeCameraRenderObservable.add((camera) => {
      if (camera.rigCameras.length > 0 && !drawsBothEyes(camera)) return;
      view = viewOf(camera);
      view.take(drawsFor(describeView(scene)));
    });
    scene.onBeforeDrawPhaseObservable.add(() => view && this.begin(view, true));
    scene.onAfterDrawPhaseObservable.add(() => view && this.end(view), undefined, true);
    // The scene tells of a new renderer only after it may have drawn.
    const watchAll = (): void => {
      const all = scene.objectRenderers;
      for (let i = all.length - 1; i >= 0 && !this.watched.has(all[i]); i--) this.watch(all[i]);
    };
    scene.onBeforeAnimationsObservable.add(watchAll);
    scene.onBeforeParticlesRenderingObservable.add(watchAll);
    scene.onBeforeRenderTargetsRenderObservable.add(() => (this.ofFrame = scene.activeCamera));
    scene.onAfterRenderObservable.add(() => {
      this.ofFrame = null;
      this.endedFrame = scene.getFrameId();
    });
    this.endedFrame = scene.getFrameId();
  }

  get isInFrame(): boolean {
    return this.endedFrame !== this.scene.getFrameId();
  }

  /** The one that the player looks through. */
  get camera(): BabylonCamera | null {
    return this.ofFrame ?? this.scene.activeCamera ?? this.scene.frameGraph?.findMainCamera() ?? null;
  }

  private begin(view: View, sorts: boolean): void {
    const snapshots = snapshotsOf(this.scene);
    view.enter();
    if (snapshots) snapshots.begin(view);
    // Depth peeling has no place for a particle's shader.
    else view.joinGroups(sorts && !this.scene.useOrderIndependentTransparency);
  }

  private end(view: View): void {
    snapshotsOf(this.scene)?.end(view);
    view.leave();
  }

  /** Every render target has a renderer, and so has each task that draws objects in a frame graph. */
  private watch(renderer: ObjectRenderer): void {
    const { scene } = this;
    this.watched.add(renderer);
    const view = new View(scene, renderer.renderingManager);
    const isMirror = (scene.textures as MirrorTexture[]).some(
      (texture) => !!texture.mirrorPlane && texture.onBeforeRenderObservable === renderer.onBeforeRenderObservable,
    );
    const hasRenderer = (task: object): boolean => (task as Task).objectRenderer === renderer;
    let task: Task | undefined;
    let isDrawing = false;
    const begin = (): void => {
      if (!renderer.renderParticles || !!renderer.customRenderFunction || !scene.activeCamera) return;
      for (const graph of scene.frameGraphs) task ??= graph.tasks.find(hasRenderer) as Task | undefined;
      const { renderList, renderListPredicate: accepts } = renderer;
      const takesAll = !renderList || renderList === scene.meshes || !!accepts;
      isDrawing = takesAll || (task ? showsParticles(task, scene) : isMirror || renderList.some(isOwn));
      if (!isDrawing) return;
      view.isPicture = !!task;
      const draws = this.drawsFor(describeView(scene, task ? undefined : renderer));
      view.take(accepts ? draws.filter(({ call }) => accepts((call as ParticleMesh).mesh)) : draws);
      const { renderOpaqueMeshes, renderTransparentMeshes, customRenderTransparentSubMeshes } = renderer;
      this.begin(view, renderOpaqueMeshes && renderTransparentMeshes && !customRenderTransparentSubMeshes);
    };
    const end = (): void => {
      if (isDrawing) this.end(view);
      isDrawing = false;
    };
    renderer.onBeforeRenderingManagerRenderObservable.add(begin);
    // Before a target's own observer, which runs its post-processes.
    renderer.onAfterRenderingManagerRenderObservable.add(end, undefined, true);
    renderer.onFastPathRenderObservable.add(() => (begin(), end()));
  }
}

/** For a task that draws only some of the meshes. With a list of particle systems of its own, it may be an overlay. */
function showsParticles(task: Task, scene: Scene): boolean {
  const systems = task.objectList.particleSystems ?? scene.particleSystems;
  return (
    systems === scene.particleSystems || scene.frameGraphs.some((graph) => graph.findMainObjectRenderer() === task)
  );
}
