import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../assets/read-bytes';
import { memoized } from '../base/memoized';
import type { Adapter, ParticleLight, RootEvents } from '../runtime/adapter';
import type { Point } from '../runtime/api';
import type { Camera } from '../runtime/camera';
import type { Draw, TransparentMesh } from '../runtime/draws/draw';
import { SceneEffects } from '../runtime/scene-effects';
import { cameraPositionsOf, describeCamera, describeView } from './cameras';
import { deviceOf } from './internals';
import { listTransparentMeshes, placeInDrawOrder } from './draw-order';
import { isHeadless } from './headless';
import { InstanceRoot } from './instance-root';
import { locate } from './locate';
import { babylonCode, loadEngineCode, sceneLightCode } from './needed-code';
import { ParticleMesh } from './particle-mesh';
import { compileFor, meshesOfGame, pictureOf, untilCompiled } from './passes/game-shaders';
import { ScenePasses } from './passes/scene-passes';
import { requestFor } from './requests';
import { SceneAssets } from './scene-assets';
import type { SceneLights } from './scene-lights';
import { TableTexture } from './shading/table-texture';
import { TextureLibrary } from './texture-library';

/** As Babylon's own animations take it, with `useConstantAnimationDeltaTime`. */
const constantMilliseconds = 16;

const addShining = (count: number, { intensity }: { intensity: number }): number => count + Number(intensity > 0);

/** Joins a Babylon.js scene to the runtime. */
export class SceneAdapter implements Adapter<Node> {
  static readonly of = memoized((scene: Scene) => new SceneAdapter(scene));

  readonly effects = new SceneEffects(this);
  readonly locate = locate;
  readonly requestFor = requestFor;
  readonly code = babylonCode;
  private lights?: SceneLights;
  /** Those that the last camera saw. */
  private readonly shown: ParticleMesh[] = [];
  private readonly table: TableTexture;
  private frameId = -1;

  private constructor(private readonly scene: Scene) {
    this.table = new TableTexture(scene, this.effects.batcher.table);
    const restored = scene.getEngine().onContextRestoredObservable.add(() => {
      for (const instance of this.effects.instances) instance.recover();
    });
    scene.onDisposeObservable.addOnce(() => restored.remove());
    // Later than the game's own `onBeforeRender`, so that an effect does not trail its parent by a frame.
    scene.onBeforeActiveMeshesEvaluationObservable.add(() => this.drawCamera());
    const watch = scene.onAfterCameraRenderObservable.add(() => {
      if (this.frameId === scene.getFrameId() || this.effects.members.cohorts.length === 0) return;
      Logger.Error("Kunai's effects stand still while the scene's active meshes are frozen.");
      watch.remove(true);
    });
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
    return describeCamera(this.scene);
  }
  cameraPositions(): readonly Point[] {
    return cameraPositionsOf(this.scene);
  }
  loadShaders(): Promise<unknown> {
    return loadEngineCode(this.scene.getEngine());
  }
  checkSupport(): void {
    const engine = this.scene.getEngine();
    if (!engine.isWebGPU && engine.version < 2 && !isHeadless(engine))
      throw new Error('Kunai needs WebGL2 or WebGPU, and this engine runs on WebGL1');
  }
  createTextures(readBytes: ReadBytes): TextureLibrary {
    return new TextureLibrary(this.scene, readBytes);
  }
  createAssets(readBytes: ReadBytes): SceneAssets {
    return new SceneAssets(this.scene, readBytes);
  }
  warn(message: string): void {
    Logger.Warn(message);
  }
  createDrawCall(draw: Omit<Draw, 'call'>): ParticleMesh {
    return new ParticleMesh(this.scene, draw, this.table);
  }
  listTransparentMeshes(into: TransparentMesh[]): number {
    return listTransparentMeshes(this.scene, into);
  }
  setLights(lights: readonly ParticleLight[]): void {
    (this.lights ??= new sceneLightCode.code.SceneLights(this.scene)).set(lights);
  }
  async compileMaterials(): Promise<void> {
    const { scene, lights } = this;
    await lights?.switchedOn;
    const isLit = !!lights?.count;
    const startAll = (): boolean[] => [
      !isLit || !scene.activeCamera || compileFor(scene, pictureOf(scene.activeCamera), meshesOfGame(scene)),
      ScenePasses.of(scene).extra?.compileSolids() ?? true,
    ];
    await untilCompiled(scene, isLit, () => startAll().every(Boolean));
  }
  countLights(): number {
    return this.scene.lights.reduce(addShining, 0);
  }

  private drawCamera(): void {
    const { scene, shown } = this;
    while (shown.length > 0) shown.pop()!.hide();
    const draws = this.effects.drawsFor(describeView(scene), this.takeFrameSeconds(), scene.animationTimeScale);
    this.table.upload();
    for (let i = 0; i < draws.length; i++) {
      const mesh = (shown[i] = draws[i].call as ParticleMesh);
      mesh.show();
      placeInDrawOrder(mesh.mesh, draws[i], i > 0);
    }
  }

  /** Only the first camera of a frame gets them. */
  private takeFrameSeconds(): number | undefined {
    const { scene } = this;
    if (this.frameId === scene.getFrameId()) return undefined;
    this.frameId = scene.getFrameId();
    const milliseconds = scene.useConstantAnimationDeltaTime ? constantMilliseconds : scene.getEngine().getDeltaTime();
    return milliseconds / 1000;
  }
}
