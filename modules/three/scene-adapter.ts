import {
  Camera as ThreeCamera,
  DefaultLoadingManager,
  Group,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three';
import type { ReadBytes } from '../assets/read-bytes';
import { EffectError } from '../base/effect-error';
import type { Adapter, ParticleLight, RootEvents } from '../runtime/adapter';
import type { EffectPrefab, Point } from '../runtime/api';
import { Camera } from '../runtime/camera';
import type { Draw, DrawCall, TransparentMesh } from '../runtime/draws/draw';
import { absoluteUrl, type FileRequest } from '../runtime/prefab/download';
import { LazyAssets } from '../runtime/prefab/lazy-assets';
import { TextureLibrary } from '../runtime/prefab/texture-library';
import { SceneEffects } from '../runtime/scene-effects';
import type { EffectAssets } from '../simulation/asset-library';
import { cameraFor } from './cameras';
import { InstanceRoot } from './instance-root';
import { locate, whileStill, worldMatrixOf } from './locate';
import { assetCode, threeCode } from './needed-code';
import { SceneStage } from './scene-stage';
import { textureSourceOf } from './textures';

const adapters = new WeakMap<Scene, SceneAdapter>();
const blind = Object.assign(new Camera(), { layerMask: 0, picksLights: false });

/** Joins a three.js scene to the runtime. */
export class SceneAdapter implements Adapter<Object3D> {
  readonly device = undefined;
  readonly isRightHanded = true;
  isDisposed = false;
  /** Layer 0, as for any object. */
  readonly layering = { layerMask: 1, renderingGroupId: 0 };
  readonly code = threeCode;
  readonly locate = locate;
  readonly effects = new SceneEffects(this);
  private readonly prefabs = new Set<EffectPrefab>();
  /** There from the first load. */
  private stage!: SceneStage;
  /** Holds the instances that have no parent of the game's. */
  private readonly home = Object.assign(new Group(), { name: 'kunai instances' });
  private readonly eyes = [{ x: 0, y: 0, z: 0 }];

  private constructor(private readonly scene: Scene) {}

  static of(scene: Scene): SceneAdapter {
    if (!scene?.isScene) throw new EffectError('Expected a Scene of three.js.');
    if (!adapters.has(scene)) adapters.set(scene, new SceneAdapter(scene));
    return adapters.get(scene)!;
  }

  drawWith(renderer: WebGLRenderer): void {
    if ('isWebGPURenderer' in renderer)
      throw new EffectError(
        'loadEffect: WebGPURenderer takes neither raw shaders nor buffers from outside, so Kunai cannot draw with it. Use WebGLRenderer.',
      );
    if (!('isWebGLRenderer' in renderer)) throw new EffectError('loadEffect: renderer: expected a WebGLRenderer.');
    this.stage ??= new SceneStage(this.scene, renderer, this.effects);
    if (renderer !== this.stage.renderer)
      throw new EffectError(
        "loadEffect: this scene's effects have another renderer. Call disposeEffects(scene) first.",
      );
    this.join();
  }

  /** Until the game disposes of it, or of the scene's effects. */
  keep(prefab: EffectPrefab): void {
    const dispose = prefab.dispose.bind(prefab);
    prefab.dispose = () => (this.prefabs.delete(prefab), dispose());
    this.prefabs.add(prefab);
  }

  update(seconds: number, timeScale: number): void {
    if (!this.stage) return;
    this.join();
    this.stage.endFrame();
    whileStill(this.scene, () => this.effects.drawsFor(blind, seconds, timeScale));
  }

  dispose(): void {
    this.isDisposed = true;
    adapters.delete(this.scene);
    for (const prefab of this.prefabs) prefab.dispose();
    this.home.removeFromParent();
    this.stage?.dispose();
  }

  isNode(value: unknown): boolean {
    return !!(value as Object3D | undefined)?.isObject3D;
  }
  createRoot(name: string, parent: Object3D | undefined, events: RootEvents): InstanceRoot {
    return new InstanceRoot(name, this.scene, this.home, parent, events);
  }
  activeCamera(): Camera {
    return cameraFor(this.stage.camera ?? this.scene);
  }
  cameraPositions(): readonly Point[] {
    const { camera } = this.stage;
    if (!camera) return [];
    const { elements } = worldMatrixOf(camera);
    const [eye] = this.eyes;
    eye.x = elements[12];
    eye.y = elements[13];
    eye.z = elements[14];
    return this.eyes;
  }
  async loadShaders(): Promise<void> {}
  checkSupport(): void {}
  requestFor(url: string): FileRequest {
    return { url: absoluteUrl(DefaultLoadingManager.resolveURL(url)) };
  }
  createTextures(readBytes: ReadBytes): TextureLibrary {
    return new TextureLibrary(textureSourceOf(this.stage.renderer), readBytes);
  }
  createAssets(readBytes: ReadBytes): EffectAssets {
    return new LazyAssets(assetCode, ({ SceneAssets }) => new SceneAssets(this.scene, this.stage.renderer, readBytes));
  }
  warn(message: string): void {
    console.warn(`Kunai: ${message}`);
  }
  createDrawCall(draw: Omit<Draw, 'call'>): DrawCall {
    return this.stage.createDrawCall(draw);
  }
  listTransparentMeshes(into: TransparentMesh[]): number {
    return this.stage.listTransparentMeshes(into);
  }
  setLights(lights: readonly ParticleLight[]): void {
    this.stage.setLights(lights);
  }
  prepareLights(): Promise<void> {
    if (!this.stage.lights) this.setLights([]);
    return this.compileMaterials();
  }
  async compileMaterials(): Promise<void> {
    const { renderer, lights, camera } = this.stage;
    if (lights) await renderer.compileAsync(this.scene, camera ?? new ThreeCamera());
  }
  countLights(): number {
    const { gameLights, particleLights } = this.stage;
    // All ambient light takes one place.
    return 1 + gameLights.length + particleLights.length;
  }

  /** A game may have cleared its scene. */
  private join(): void {
    if (this.stage.root.parent !== this.scene || this.home.parent !== this.scene)
      this.scene.add(this.home, this.stage.root);
  }
}
