import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { ObjectRenderer } from '@babylonjs/core/Rendering/objectRenderer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { memoized } from '../../base/memoized';
import { bindCanvas, postProcessesOf, startPipelinesOf } from '../late-internals';
import { outsideSnapshot } from '../target-internals';
import type { MeshDraw } from '../shading/mesh-draw';
import { asIfIn, compileFor, type GamePass, meshesOfGame, pictureOf, untilCompiled } from './game-shaders';
import { PassMesh } from './pass-mesh';
import { ScenePasses } from './scene-passes';

export { GpuFeed } from '../feeds/gpu-feed';
export { Snapshots } from './snapshots';

/** Lights that wait to shine. */
export interface Lighting {
  switchOn(isOn: boolean): void;
}

/**
 * On WebGPU a pipeline depends on the target and on all the state of a draw, and Babylon makes one in the middle of the
 * frame that first needs it. So between frames this goes through the passes with the draws held back, and has each
 * pipeline made in the background. That covers the game's materials too, to which particle lights give new ones.
 */
export class Rehearsal {
  static readonly of = memoized((scene: Scene) => new Rehearsal(scene));

  /** One for each kind of draw. */
  private readonly cast = new Map<string, MeshDraw>();
  private readonly done = new Set<string>();
  private readonly renderer: ObjectRenderer;
  private passId = 0;
  private lighting?: Lighting;
  private running?: Promise<void>;
  private isWanted = false;

  private constructor(private readonly scene: Scene) {
    const renderer = (this.renderer = new ObjectRenderer('kunai rehearsal', scene));
    renderer.renderParticles = renderer.renderSprites = renderer.enableOutlineRendering = false;
    renderer.onBeforeRenderObservable.add(() => (scene.getEngine().currentRenderPassId = this.passId));
    // Depth peeling would run its own passes, and its shaders fit no other target.
    renderer.customRenderTransparentSubMeshes = (parts) =>
      parts.forEach((part) => {
        if (!scene.useOrderIndependentTransparency || part.getMesh() instanceof PassMesh) part.render(true);
      });
    scene.removeObjectRenderer(renderer);
    scene.onDisposeObservable.addOnce(() => renderer.dispose());
  }

  /** Whether a draw of this kind has its pipelines. Asking starts them, once its shader and passes have compiled. */
  has(kind: string, draw: MeshDraw): boolean {
    const known = this.cast.get(kind);
    if (!known || known.mesh.isDisposed()) this.cast.set(kind, draw);
    if (this.done.has(kind)) return true;
    if (!this.running && ScenePasses.of(this.scene).ready) void this.start();
    return false;
  }

  /** Switches lights on once the game's materials have their pipelines for them. */
  light(lighting: Lighting): Promise<void> {
    this.lighting = lighting;
    return this.start();
  }

  private start(): Promise<void> {
    this.isWanted = true;
    return (this.running ??= (async () => {
      // It may have been asked for in the middle of a frame.
      await undefined;
      try {
        while (this.isWanted && !this.scene.isDisposed) await this.run();
      } finally {
        this.running = undefined;
      }
    })());
  }

  private async run(): Promise<void> {
    const { scene, lighting, cast, done } = this;
    for (const [kind, { mesh }] of cast) if (mesh.isDisposed()) cast.delete(kind);
    const kinds = ScenePasses.of(scene).ready ? [...cast.keys()].filter((kind) => !done.has(kind)) : [];
    this.isWanted = false;
    this.lighting = undefined;
    const pipelines: Promise<unknown>[] = [];
    try {
      await untilCompiled(scene, !!lighting, () => this.attempt(lighting, pipelines));
      await Promise.allSettled(pipelines);
    } finally {
      // Whatever is lacking is made in the frame that needs it.
      for (const kind of kinds) done.add(kind);
      lighting?.switchOn(true);
    }
  }

  /** Says whether every mesh had its shader. */
  private attempt(lighting: Lighting | undefined, pipelines: Promise<unknown>[]): boolean {
    const { scene } = this;
    const camera = scene.activeCamera ?? scene.activeCameras?.[0];
    if (!camera) return true;
    const engine = scene.getEngine() as WebGPUEngine;
    const cast = [...this.cast.values()].filter(({ mesh }) => !mesh.isDisposed());
    const meshes = lighting ? meshesOfGame(scene) : [];
    let isWhole = true;
    const draw = (list: readonly AbstractMesh[]): void =>
      void (isWhole = this.draw(list, pictureOf(camera)) && isWhole);
    const bindPicture = (): void => {
      const first = scene.postProcessesEnabled && postProcessesOf(camera)[0];
      const target = first ? (first.inputTexture ?? first.activate(camera)) : camera.outputRenderTarget?.renderTarget;
      if (target) engine.bindFramebuffer(target);
      else bindCanvas(engine);
    };
    const { activeCamera } = scene;
    scene.activeCamera = camera;
    lighting?.switchOn(true);
    PassMesh.isRehearsing = true;
    const inScene = cast
      .filter(({ destination }) => destination === 'scene')
      .flatMap(({ mesh, screenQuads }) => [mesh, ...screenQuads]);
    const drawPicture = (quads: AbstractMesh[] = []): void => {
      bindPicture();
      draw([...meshes, ...inScene, ...quads]);
    };
    const { extra } = ScenePasses.of(scene);
    const drawAll = (): void => (extra ? extra.rehearse(cast, draw, drawPicture) : drawPicture());
    try {
      outsideSnapshot(engine, () => startPipelinesOf(engine, pipelines, drawAll));
    } finally {
      PassMesh.isRehearsing = false;
      lighting?.switchOn(false);
      bindCanvas(engine);
      scene.activeCamera = activeCamera;
    }
    return isWhole;
  }

  private draw(meshes: readonly AbstractMesh[], pass: GamePass): boolean {
    const { scene, renderer } = this;
    const hidden = meshes.filter((mesh) => mesh instanceof PassMesh);
    for (const mesh of hidden) mesh.isVisible = true;
    const isReady = compileFor(scene, pass, meshes);
    this.passId = pass.id;
    renderer.renderList = [...meshes];
    asIfIn(scene, pass, () => {
      renderer.initRender(1, 1);
      renderer.render();
      renderer.finishRender();
    });
    renderer.renderList = [];
    for (const mesh of hidden) mesh.isVisible = false;
    return isReady;
  }
}
