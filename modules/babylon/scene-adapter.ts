import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../assets/read-bytes';
import { lazy } from '../base/lazy';
import { memoized } from '../base/memoized';
import type { Adapter, ParticleLight, RootEvents } from '../runtime/adapter';
import type { Point } from '../runtime/api';
import { Camera } from '../runtime/camera';
import type { Draw, DrawCall, TransparentMesh } from '../runtime/draws/draw';
import { SceneEffects } from '../runtime/scene-effects';
import { cameraPositionsOf, describeCamera } from './cameras';
import { deviceOf } from './internals';
import { listTransparentMeshes } from './draw-order';
import { isHeadless } from './headless';
import { InstanceRoot } from './instance-root';
import { locate } from './locate';
import { babylonCode, loadEngineCode, sceneLightCode } from './needed-code';
import { ParticleMesh } from './particle-mesh';
import { requestFor } from './requests';
import { LazyAssets } from './lazy-assets';
import type { SceneLights } from './scene-lights';
import { SceneViews } from './scene-views';
import { TableTexture } from './shading/table-texture';
import { frameSeconds } from './frame-seconds';
import { TextureLibrary } from './texture-library';

const gameShaderCode = lazy(() => import('./passes/game-shaders'));

const blind = Object.assign(new Camera(), { layerMask: 0 });

const noDrawCall: DrawCall = { ready: true, prime() {}, dispose() {} };

const addShining = (count: number, { intensity }: { intensity: number }): number => count + Number(intensity > 0);

/** Joins a Babylon.js scene to the runtime. */
export class SceneAdapter implements Adapter<Node> {
  static readonly of = memoized((scene: Scene) => new SceneAdapter(scene));

  readonly effects = new SceneEffects(this);
  readonly locate = locate;
  readonly requestFor = requestFor;
  readonly code = babylonCode;
  private lights?: SceneLights;
  private readonly views: SceneViews;
  private readonly table: TableTexture;
  private readonly isHeadless: boolean;
  private frameId = -1;

  private constructor(private readonly scene: Scene) {
    this.isHeadless = isHeadless(scene.getEngine());
    this.table = new TableTexture(scene, this.effects.batcher.table);
    const restored = scene.getEngine().onContextRestoredObservable.add(() => {
      for (const instance of this.effects.instances) instance.recover();
    });
    scene.onDisposeObservable.addOnce(() => restored.remove());
    this.views = new SceneViews(scene, (camera) => this.drawsFor(camera));
    // Time goes on in a frame that has drawn no particles.
    scene.onAfterRenderObservable.add(() => this.frameId === scene.getFrameId() || this.drawsFor(blind));
  }

  get device(): GPUDevice | undefined {
    return deviceOf(this.scene.getEngine());
  }
  get isRightHanded(): boolean {
    return this.scene.useRightHandedSystem;
  }
  get isDisposed(): boolean {
    return this.scene.isDisposed;
  }

  isNode(value: unknown): boolean {
    return value instanceof Node && !value.isDisposed();
  }
  createRoot(name: string, parent: Node | undefined, events: RootEvents): InstanceRoot {
    return new InstanceRoot(name, this.scene, parent, events);
  }
  activeCamera(): Camera {
    return describeCamera(this.scene, this.views.camera);
  }
  cameraPositions(): readonly Point[] {
    return cameraPositionsOf(this.scene, this.views.camera);
  }
  loadShaders(): Promise<unknown> {
    return loadEngineCode(this.scene.getEngine());
  }
  checkSupport(): void {
    const engine = this.scene.getEngine();
    if (!engine.isWebGPU && engine.version < 2 && !this.isHeadless)
      throw new Error('Kunai needs WebGL2 or WebGPU, and this engine runs on WebGL1');
  }
  createTextures(readBytes: ReadBytes): TextureLibrary {
    return new TextureLibrary(this.scene, readBytes);
  }
  createAssets(readBytes: ReadBytes): LazyAssets {
    return new LazyAssets(this.scene, readBytes);
  }
  warn(message: string): void {
    Logger.Warn(message);
  }
  createDrawCall(draw: Omit<Draw, 'call'>): DrawCall {
    return this.isHeadless ? noDrawCall : new ParticleMesh(this.scene, draw, this.table);
  }
  listTransparentMeshes(into: TransparentMesh[]): number {
    return listTransparentMeshes(this.scene, into);
  }
  setLights(lights: readonly ParticleLight[]): void {
    (this.lights ??= new sceneLightCode.code.SceneLights(this.scene)).set(lights);
  }
  prepareLights(): Promise<void> {
    if (!this.lights) this.setLights([]);
    return this.lights!.compiling;
  }
  async compileMaterials(): Promise<void> {
    const { scene, lights } = this;
    await lights?.compile();
    const camera = scene.activeCamera;
    if (!lights || !camera) return;
    const { compileFor, meshesOfGame, pictureOf, untilCompiled } = await gameShaderCode.load();
    await untilCompiled(scene, true, () => compileFor(scene, pictureOf(camera), meshesOfGame(scene)));
  }
  countLights(): number {
    return this.scene.lights.reduce(addShining, this.lights?.count ?? 0);
  }

  private drawsFor(camera: Camera): readonly Draw[] {
    const { scene, effects } = this;
    // As Babylon's own, they then neither move nor show.
    if (!scene.particlesEnabled) return (effects.lights?.shine(), []);
    const seconds = this.takeFrameSeconds();
    if (seconds === undefined && !this.views.isInFrame) {
      // A target may be drawn any number of times between frames, so each time reuses the draws.
      if (this.device) scene.getEngine().flushFramebuffer();
      effects.batcher.beginFrame();
    }
    const draws = effects.drawsFor(camera, seconds, scene.animationTimeScale);
    if (this.isHeadless) return [];
    this.table.upload();
    return draws;
  }

  /** Only the first view of a frame gets them. */
  private takeFrameSeconds(): number | undefined {
    const { scene } = this;
    if (this.frameId === scene.getFrameId()) return undefined;
    this.frameId = scene.getFrameId();
    return frameSeconds(scene);
  }
}
