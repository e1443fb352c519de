import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { deviceOf } from '../../../modules/babylon/internals';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import type { Vector3 } from '../../../modules/fields/values';
import type { Backend, Effect } from '../../../modules/format/effect';
import { gpuBackEnd } from '../../../modules/simulation/gpu-back-end';
import { createEngine, whenLost } from '../stage/engine';
import { checkedOn } from '../stage/device-faults';
import type { PreviewSetup } from '../../../modules/protocol/preview-setup';
import { Stage } from '../stage/stage';
import type { ViewSettings } from '../../../modules/protocol/view-settings';
import { Copies } from './copies';
import { crowdsOf } from './crowds';
import { GpuTimer } from './gpu-timer';
import type { PreviewPath } from './preview-path';
import type { Side } from './side';

export type ReadBytes = (path: string) => Promise<Uint8Array<ArrayBuffer>>;

/** One engine, scene and camera off screen. Each side is drawn there in turn, and its picture handed over. */
export class PreviewScene {
  readonly textures: TextureLibrary;
  readonly assets: SceneAssets;
  readonly lost: Promise<unknown>;
  readonly device: GPUDevice | undefined;
  readonly stage: Stage;
  private readonly gpuTimer: GpuTimer | undefined;

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    readonly engine: AbstractEngine,
    readBytes: ReadBytes,
  ) {
    this.stage = new Stage(engine, readBytes);
    this.device = deviceOf(engine);
    if (this.device?.features.has('timestamp-query')) this.gpuTimer = new GpuTimer(this.device);
    // The preview feeds in all time itself.
    this.stage.scene.animationTimeScale = 0;
    this.lost = whenLost(engine);
    this.textures = new TextureLibrary(this.stage.scene, readBytes);
    this.assets = new SceneAssets(this.stage.scene, readBytes);
  }

  static async create(readBytes: ReadBytes): Promise<PreviewScene> {
    const canvas = document.createElement('canvas');
    const scene = new PreviewScene(canvas, await createEngine(canvas), readBytes);
    await scene.stage.whenReady();
    return scene;
  }

  get camera(): ArcRotateCamera {
    return this.stage.camera;
  }

  get hasWebGpu(): boolean {
    return this.engine.isWebGPU;
  }

  /** Its step times say nothing about a real GPU. */
  get isSoftwareWebGpu(): boolean {
    return this.device?.adapterInfo.isFallbackAdapter ?? false;
  }

  instantiate(effect: Effect, backend: Backend | undefined): ToolInstance {
    const { textures, assets } = this;
    const options = {
      backend,
      textures,
      assets,
      world: this.stage.world,
      manualClock: true,
      record: true,
      timed: true,
    };
    return new ToolInstance(effect, this.stage.scene, options);
  }

  async copy(effect: Effect, backend: Backend | undefined, places: readonly Vector3[]): Promise<Copies> {
    const copies = new Copies(effect, places, this.stage.scene);
    await copies.create({ backend, textures: this.textures, assets: this.assets, world: this.stage.world });
    return copies;
  }

  /** Runs `work` at once. The main thread and a GPU work side by side, so the slower gives the milliseconds. */
  async time(work: () => void, backend: Backend | undefined): Promise<number> {
    const { device, gpuTimer } = this;
    const executor = backend === 'gpu' && device ? gpuBackEnd.code.GpuExecutor.on(device) : undefined;
    let [began, onMainThread] = [0, 0];
    const run = (begin?: () => void): void => {
      executor?.submit();
      begin?.();
      began = performance.now();
      work();
      executor?.submit();
      onMainThread = performance.now() - began;
    };
    const onGpu = await (executor && gpuTimer ? gpuTimer.time(run) : void run());
    if (!executor) return onMainThread;
    if (onGpu !== undefined) return Math.max(onMainThread, onGpu);
    await this.finishWork();
    return performance.now() - began;
  }

  async show(view: ViewSettings, setup: PreviewSetup): Promise<void> {
    this.stage.setView(view);
    await this.stage.setSetup(setup);
  }

  /** Settles when the next frame will be whole. */
  async whenReady(instances: readonly ToolInstance[]): Promise<void> {
    await Promise.all(instances.map((instance) => instance.whenReady()));
    // The GPU's lights are read back, and would otherwise be those of the picture before.
    await Promise.all([this.stage.whenReady(), this.finishWork()]);
  }

  takeCameraFrom({ camera: { alpha, beta, radius, target, maxZ, fov } }: PreviewScene): void {
    this.camera.target.copyFrom(target);
    Object.assign(this.camera, { alpha, beta, radius, maxZ, fov });
  }

  dispose(): void {
    this.engine.dispose();
  }

  /** In the page's pixels, of which each is `density` of the canvas's. */
  resize(width: number, height: number, density: number): void {
    this.stage.pixelView.density = density;
    this.engine.setSize(Math.max(Math.round(width * density), 1), Math.max(Math.round(height * density), 1));
  }

  /** Aims at the effect or at one system. `copies` are the places of further instances. */
  async frame(
    effect: Effect,
    subject: 'effect' | number,
    path: PreviewPath,
    copies: readonly Vector3[],
  ): Promise<void> {
    this.stage.frame(await crowdsOf(effect, this.assets, subject, path, copies));
  }

  checked(work: () => Promise<void>): Promise<void> {
    return checkedOn(this.device, work);
  }

  /** Settles when the GPU has caught up, so that work is never queued faster than it is done. */
  async finishWork(): Promise<void> {
    await this.device?.queue.onSubmittedWorkDone();
  }

  /** Every side is drawn before anything is awaited, so the camera cannot move between them. */
  async draw(sides: readonly Side[]): Promise<void> {
    for (const side of sides) side.visible = false;
    const drawing = sides.map((side) => {
      side.visible = true;
      const timing = this.render(sides.length > 1);
      side.visible = sides.length === 1;
      return Promise.all([createImageBitmap(this.canvas), this.stage.overdraw.measure(), timing]);
    });
    const [results] = await Promise.all([Promise.all(drawing), this.finishWork()]);
    results.forEach(([picture, overdraw, milliseconds], i) => {
      sides[i].drawMilliseconds = milliseconds;
      sides[i].show(picture, overdraw);
    });
  }

  /** Renders at once, and settles with how long that took. */
  private async render(withTimestamps: boolean): Promise<Side['drawMilliseconds']> {
    const began = performance.now();
    const render = (begin?: () => void): void => {
      // Babylon submits its passes after this, so the time that it took to record them is left out.
      if (begin) this.stage.scene.onAfterRenderObservable.addOnce(begin);
      this.stage.render();
    };
    const adapter = withTimestamps && this.gpuTimer ? this.gpuTimer.time(render) : void render();
    const main = performance.now() - began;
    return { main, adapter: await adapter };
  }
}
