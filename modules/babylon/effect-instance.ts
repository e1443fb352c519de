import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { schemaOf } from '../fields/schema';
import { validate } from '../fields/validate';
import type { Rgba, Vector3 } from '../fields/values';
import type { Effect } from '../format/effect';
import { EffectError } from '../base/effect-error';
import { EffectSimulation, type Finish, type SimulationOptions } from '../simulation/effect-simulation';
import { vectorLike, type VectorLike } from '../simulation/emit-params';
import type { Pose } from '../base/pose';
import { handlesOf, type SystemHandle } from '../simulation/system-handle';
import type { Detail, SystemState } from '../simulation/system-simulation';
import type { WorldInput } from '../stack/world';
import { deviceOf } from './device';
import type { InstanceMeshes } from './instance-meshes';
import { InstanceView, noSystems } from './instance-view';
import { type Layering, layeringFields } from './layering';
import { locate, locator } from './locate';
import { MeshHandle } from './mesh-handle';
import type { SceneAssets } from './scene-assets';
import { SceneEffects } from './scene-effects';
import type { Spawn } from './spawn-options';
import type { TextureLibrary } from './texture-library';

export interface InstanceOptions extends Omit<
  SimulationOptions,
  'device' | 'locate' | 'locateSpace' | 'distanceTo' | 'admit' | 'assets' | 'rightHanded'
> {
  /** The effect follows this node. */
  readonly parent?: Node;
  /** What systems in custom space ride on, unless the file names a system. */
  readonly customSpace?: Node;
  /** Leave the scene's clock alone; the caller feeds time in with `advance`. */
  readonly manualClock?: boolean;
}

/** What an instance has from its prefab, or from the tool that shows it. */
interface Provisions {
  readonly textures: TextureLibrary;
  readonly assets?: SceneAssets;
  /** A tool shows full detail, wherever its camera is. */
  readonly followsCameras?: boolean;
  /** Takes a pooled instance back when it has finished. */
  readonly recycle?: (instance: EffectInstance) => void;
}

/** An effect playing in a scene. */
export class EffectInstance {
  /** Move, turn or parent this to place the effect. Disposing of it disposes of the instance. */
  readonly root: TransformNode;
  /** Stands in for its distance from the camera, in detail levels and the cull distance. */
  distance: number | undefined;
  private readonly simulation: EffectSimulation;
  private readonly view: InstanceView;
  private readonly finishListeners = new Set<(finish: Finish) => void>();
  private handles?: { readonly of: EffectSimulation['systems']; readonly all: SystemHandle[] };
  private readonly stopListeners = new Set<(system: SystemHandle) => void>();
  private disabledItself = false;
  private isRetired = false;

  constructor(
    effect: Effect,
    private readonly scene: Scene,
    private readonly options: InstanceOptions & Provisions,
  ) {
    this.root = new TransformNode(effect.name, scene);
    this.root.parent = options.parent ?? null;
    this.root.onDisposeObservable.addOnce(() => this.release());
    this.simulation = new EffectSimulation(effect, {
      ...options,
      device: deviceOf(scene.getEngine()),
      locate: locator(this.root),
      locateSpace: options.customSpace && ((pose) => locate(options.customSpace!, pose)),
      distanceTo: (pose) => this.distanceTo(pose),
      admit: (need) => this.view.admit(need),
      rightHanded: scene.useRightHandedSystem,
    });
    this.view = new InstanceView(this.simulation, this.root, options);
    this.simulation.onFinished = (finish) => this.finish(finish);
    this.simulation.onSystemStopped = (index) =>
      [...this.stopListeners].forEach((listener) => listener(this.systems[index]));
  }

  /** Depth first. */
  get systems(): readonly SystemHandle[] {
    const { simulation } = this;
    // Some edits give the simulation new systems.
    if (this.handles?.of !== simulation.systems)
      this.handles = { of: simulation.systems, all: handlesOf(simulation, () => !this.scene.isDisposed) };
    return this.handles.all;
  }
  /** For tools. A game uses `mesh`. */
  get meshes(): InstanceMeshes {
    return this.view.meshes;
  }
  /** A hidden effect goes on simulating. */
  get visible(): boolean {
    return this.view.visible;
  }
  set visible(value: boolean) {
    this.view.visible = value;
  }
  /** So do these systems, given by their depth-first index. */
  get hiddenSystems(): ReadonlySet<number> {
    return this.view.hiddenSystems;
  }
  set hiddenSystems(indices: ReadonlySet<number>) {
    this.view.hiddenSystems = indices;
  }
  /** Whether it was outside every camera's view in the last frame, or beyond its cull distance. */
  get culled(): boolean {
    return this.view.isCulled;
  }
  /** Of a sphere about its root that holds all that it shows, or `Infinity` if that cannot be foretold. */
  get radius(): number {
    return this.simulation.radius;
  }
  get time(): number {
    return this.simulation.time;
  }
  get playing(): boolean {
    return this.simulation.playing;
  }
  get alive(): number {
    return this.simulation.alive;
  }
  /** With the `timed` option, and on the GPU only if the device has timestamps. */
  get stepMilliseconds(): number | undefined {
    return this.simulation.stepMilliseconds;
  }
  /** Says which GPU systems run on the CPU, and why. */
  get notices(): readonly string[] {
    return this.simulation.notices;
  }
  /** Multiplies the colour and alpha of particles, trails and lights. sRGB, from 0 to 1. */
  get tint(): Rgba {
    return this.simulation.adjustments.tint;
  }
  set tint(value: Rgba) {
    this.simulation.adjust('tint', value);
  }
  /** Multiplies places, speeds, sizes and gravity, whatever the systems' scaling modes. */
  get scale(): number {
    return this.simulation.adjustments.scale;
  }
  set scale(value: number) {
    this.simulation.adjust('scale', value);
  }
  /** Multiplies emission rates and bursts. */
  get rate(): number {
    return this.simulation.adjustments.rate;
  }
  set rate(value: number) {
    this.simulation.adjust('rate', value);
  }
  /** Multiplies time. */
  get speed(): number {
    return this.simulation.adjustments.speed;
  }
  set speed(value: number) {
    this.simulation.adjust('speed', value);
  }
  /** As on a mesh: it is drawn for the cameras whose mask shares a bit with this. */
  get layerMask(): number {
    return this.view.bounds.layerMask;
  }
  set layerMask(value: number) {
    this.layer('layerMask', value);
  }
  /** As on a mesh. */
  get renderingGroupId(): number {
    return this.view.bounds.renderingGroupId;
  }
  set renderingGroupId(value: number) {
    this.layer('renderingGroupId', value);
  }

  system(name: string): SystemHandle {
    const found = this.systems.find((system) => system.name === name);
    if (found) return found;
    const names = this.systems.map((system) => `"${system.name}"`).join(', ');
    throw new EffectError(
      `The effect "${this.simulation.effect.name}" has no system "${name}". It has ${names || 'none'}.`,
    );
  }

  /** The effect's first mesh, if no name is given. */
  mesh(name?: string): MeshHandle {
    return new MeshHandle(this.meshes.settingsOf(name).name, this.meshes);
  }

  play(): void {
    this.undoStopAction();
    this.simulation.play();
  }
  pause(): void {
    this.simulation.pause();
  }
  stop(): void {
    this.simulation.stop();
  }
  clear(): void {
    this.simulation.clear();
  }
  restart(): void {
    this.undoStopAction();
    this.simulation.restart();
  }
  seek(seconds: number): void {
    this.simulation.seek(seconds);
  }
  /** Sets the systems' clocks forward at almost no cost, with nothing born and nothing aged. */
  skip(seconds: number): void {
    this.simulation.skip(seconds);
  }
  /** Gives colliders, triggers and force fields in world space. Lists that are left out stay as they are. */
  setWorld(lists: WorldInput): void {
    this.simulation.setWorld(lists);
  }
  advance(seconds: number): void {
    this.simulation.advance(seconds);
  }
  update(effect: Effect): void {
    this.simulation.update(effect);
  }
  read(detail?: Detail): Promise<SystemState[]> {
    return this.simulation.read(detail);
  }

  /** Jumps with no births on the way: to a place in the parent's space, or to wherever it has just been put. */
  teleport(to?: VectorLike): void {
    if (to) this.root.position.fromArray(validate<Vector3>(vectorLike, to, ['teleport']));
    this.simulation.teleport();
  }

  /** Returns a function that removes the listener. */
  onFinished(listener: (finish: Finish) => void): () => void {
    this.finishListeners.add(listener);
    return () => this.finishListeners.delete(listener);
  }

  /** For systems whose `stopAction` is `callback`. Returns a function that removes the listener. */
  onSystemStopped(listener: (system: SystemHandle) => void): () => void {
    this.stopListeners.add(listener);
    return () => this.stopListeners.delete(listener);
  }

  /** Settles when the next frame will show the present state, with textures loaded and shaders compiled. */
  async whenReady(): Promise<void> {
    this.view.prepare();
    await Promise.all([this.options.textures.whenLoaded(), this.options.assets?.whenLoaded()]);
    this.view.prepare();
    while (!this.view.ready) await new Promise((resume) => setTimeout(resume, 5));
    this.view.shine();
  }

  dispose(): void {
    this.root.dispose();
  }

  /** For the pool: leaves the scene, and lets go of all that the game gave it. */
  retire(): void {
    this.isRetired = true;
    this.view.leave();
    this.finishListeners.clear();
    this.stopListeners.clear();
    for (const child of this.root.getChildren()) if (child !== this.meshes.node) child.dispose();
    this.root.parent = null;
    this.root.setEnabled(false);
  }

  /** For the pool: plays as a new instance would. */
  respawn(effect: Effect, spawn: Spawn): void {
    const { position, rotation, parent, world, tint, scale, rate, speed, layerMask, renderingGroupId } = spawn;
    const { root, simulation } = this;
    this.retire();
    this.isRetired = this.disabledItself = false;
    this.handles = this.distance = undefined;
    this.visible = true;
    this.hiddenSystems = noSystems;
    Object.assign(this.view.bounds, { layerMask, renderingGroupId });
    root.parent = parent ?? null;
    root.position.fromArray(position);
    root.rotation.setAll(0);
    root.rotationQuaternion = rotation ?? null;
    root.scaling.setAll(1);
    root.setEnabled(true);
    this.view.enter();
    simulation.reuse(effect, { tint, scale, rate, speed }, world);
  }

  private layer(name: keyof Layering, value: number): void {
    this.view.bounds[name] = validate<number>(schemaOf(layeringFields[name]), value, [name]);
  }

  private release(): void {
    this.view.dispose();
    this.simulation.dispose();
  }

  private distanceTo(pose: Pose): number {
    const { detailLevels, cullDistance } = this.simulation.effect;
    if (detailLevels.length === 0 && cullDistance === 0) return 0;
    return this.distance ?? (this.options.followsCameras ? SceneEffects.of(this.scene).distanceTo(pose) : 0);
  }

  private finish(finish: Finish): void {
    try {
      [...this.finishListeners].forEach((listener) => listener(finish));
    } finally {
      this.takeStopAction();
    }
  }

  private takeStopAction(): void {
    // A listener may have played it again, and a recorded effect has to stay for its replays.
    if (this.simulation.playing || this.options.record || this.isRetired || this.root.isDisposed()) return;
    if (this.options.recycle) return this.options.recycle(this);
    const actions = this.simulation.effect.systems.map(({ main }) => main.stopAction);
    if (actions.includes('destroy')) this.dispose();
    else if (actions.includes('disable')) {
      this.disabledItself = true;
      this.root.setEnabled(false);
    }
  }

  private undoStopAction(): void {
    if (this.disabledItself) this.root.setEnabled(true);
    this.disabledItself = false;
  }
}
