import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { deviceOf } from '../../modules/drawing/device';
import { EffectInstance } from '../../modules/drawing/effect-instance';
import { SceneAssets } from '../../modules/drawing/scene-assets';
import { TextureLibrary } from '../../modules/drawing/texture-library';
import { editorWorld } from '../../modules/geometry/editor-world';
import type { Backend, Effect } from '../../modules/prefab/effect';
import { EffectMeshes } from '../../modules/simulation/effect-meshes';
import { Pose } from '../../modules/simulation/pose';
import { createEngine, whenLost } from '../stage/engine';
import { Stage } from '../stage/stage';
import type { ViewSettings } from '../stage/view-settings';
import type { Side } from './side';
import { survey } from './survey';

const faintestAlpha = 0.15;

export type ReadBytes = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** One engine, scene and camera off screen. Each side is drawn there in turn, and its picture handed over. */
export class Studio {
  readonly textures: TextureLibrary;
  readonly assets: SceneAssets;
  readonly lost: Promise<unknown>;
  private readonly stage: Stage;

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly engine: AbstractEngine,
    readBytes: ReadBytes,
  ) {
    this.stage = new Stage(engine);
    this.lost = whenLost(engine);
    this.textures = new TextureLibrary(this.stage.scene, readBytes);
    this.assets = new SceneAssets(this.stage.scene, readBytes);
  }

  static async create(readBytes: ReadBytes): Promise<Studio> {
    const canvas = document.createElement('canvas');
    const studio = new Studio(canvas, await createEngine(canvas), readBytes);
    await studio.stage.whenReady();
    return studio;
  }

  get camera(): ArcRotateCamera {
    return this.stage.camera;
  }

  get hasWebGpu(): boolean {
    return this.engine.isWebGPU;
  }

  /** Its step times say nothing about a real GPU. */
  get isSoftwareWebGpu(): boolean {
    return deviceOf(this.engine)?.adapterInfo.isFallbackAdapter ?? false;
  }

  instantiate(effect: Effect, backend: Backend | undefined): EffectInstance {
    const { textures, assets } = this;
    const options = { backend, textures, assets, world: editorWorld, manualClock: true, record: true, timed: true };
    const instance = new EffectInstance(effect, this.stage.scene, options);
    instance.restart();
    return instance;
  }

  setView(view: ViewSettings): void {
    this.stage.setView(view);
  }

  /** Settles when the next frame will be whole. */
  async whenReady(instances: readonly EffectInstance[]): Promise<void> {
    await Promise.all(instances.map((instance) => instance.whenReady()));
    await this.stage.whenReady();
  }

  takeCameraFrom({ camera: { alpha, beta, radius, target, maxZ } }: Studio): void {
    this.camera.target.copyFrom(target);
    Object.assign(this.camera, { alpha, beta, radius, maxZ });
  }

  dispose(): void {
    this.engine.dispose();
  }

  resize(width: number, height: number): void {
    this.engine.setSize(Math.max(Math.round(width), 1), Math.max(Math.round(height), 1));
  }

  /** Particles under the ground, or all but faded, do not pull the camera away from the rest. */
  async frame(effect: Effect): Promise<void> {
    const all = (await survey(effect, this.assets)).flatMap(({ particles }) => particles);
    const inSight = all.filter(({ position, color }) => position[1] >= 0 && color[3] > faintestAlpha);
    const outline = new EffectMeshes(effect, this.assets).simulation?.outline(0, new Pose()) ?? [];
    const surfaces = outline.map((position) => ({ position, size: [0, 0, 0] as const }));
    this.stage.frame([...surfaces, ...(inSight.length > 0 ? inSight : all)]);
  }

  /** Settles when the GPU has caught up, so that work is never queued faster than it is done. */
  async finishWork(): Promise<void> {
    await deviceOf(this.engine)?.queue.onSubmittedWorkDone();
  }

  /** Every side is drawn before anything is awaited, so the camera cannot move between them. */
  async draw(sides: readonly Side[]): Promise<void> {
    const drawing = sides.map((side) => {
      for (const other of sides) other.instance!.visible = other === side;
      this.stage.render();
      return Promise.all([createImageBitmap(this.canvas), this.stage.overdraw.measure()]);
    });
    const [results] = await Promise.all([Promise.all(drawing), this.finishWork()]);
    results.forEach(([picture, overdraw], i) => sides[i].show(picture, overdraw));
  }
}
