import type { EffectSimulation } from '../../simulation/effect-simulation';
import { loadTrailsOf } from '../../simulation/trail-code';
import type { Root } from '../adapter';
import type { InstanceOptions } from '../api';
import type { Camera } from '../camera';
import { cullingOf } from '../culling';
import type { Bounds } from '../draws/drawable';
import { defaultLayering, type Layering } from '../layering';
import type { EffectFiles } from '../prefab/effect-files';
import type { Member, SceneEffects } from '../scene-effects';
import { BudgetShare } from './budget-share';
import type { InstanceMeshes } from './instance-meshes';
import { meshCode } from './mesh-code';
import { SystemView } from './system-view';

const noSystems: ReadonlySet<number> = new Set();
const measured = { distance: 0 };

const addLights = (sum: number, { mostLights }: SystemView): number => sum + mostLights;

/** An instance's part in each frame of its scene: its clock, its culling, and the views of its systems. */
export class InstanceView implements Member {
  visible = true;
  /** By their depth-first index. */
  hiddenSystems = noSystems;
  readonly share: BudgetShare;
  readonly bounds: Bounds = { x: 0, y: 0, z: 0, radius: 0, ...defaultLayering };
  private joinedMeshes?: InstanceMeshes;
  private systems?: EffectSimulation['systems'];
  private views: SystemView[] = [];
  private isMember = false;
  private isUnseen = false;
  /** It has never played and has no meshes, so frames pass it by. */
  private isIdle = false;
  private isPrepared = false;
  private isDisposed = false;
  private isAsleep = false;
  private enteredFrame = -1;
  private filledFrame = -1;
  private lightsReserved = 0;
  private lightsReservedFor?: object;

  constructor(
    private readonly simulation: EffectSimulation,
    private readonly root: Root,
    private readonly effects: SceneEffects,
    private readonly files: EffectFiles,
    private readonly options: InstanceOptions,
  ) {
    this.share = new BudgetShare(effects.budget, simulation);
    this.followEdits();
    this.enter(this.bounds);
  }

  /** There once the effect has had meshes. */
  get meshes(): InstanceMeshes | undefined {
    const { simulation } = this;
    if (this.joinedMeshes || simulation.effect.meshes.length === 0 || !meshCode.InstanceMeshes)
      return this.joinedMeshes;
    this.joinedMeshes = new meshCode.InstanceMeshes(simulation, this.root, this.effects.adapter, this.files.assets);
    if (this.isDisposed) this.joinedMeshes.dispose();
    return this.joinedMeshes;
  }

  /** Whether no camera saw it in the last frame. */
  get isCulled(): boolean {
    if (!this.isIdle) return this.isUnseen;
    this.simulation.frame.locate();
    return !this.effects.cameras.some((camera) => this.isSeenBy(camera));
  }

  get radius(): number {
    if (this.isIdle) this.simulation.frame.locate();
    return this.simulation.bounds.radius;
  }

  enter({ layerMask, renderingGroupId }: Layering): void {
    this.effects.members.add(this);
    this.bounds.layerMask = layerMask;
    this.bounds.renderingGroupId = renderingGroupId;
    this.isUnseen = this.isAsleep = this.isIdle = false;
    this.isMember = this.visible = true;
    this.enteredFrame = this.effects.frames;
    this.filledFrame = -1;
  }

  /** It keeps its batches and lights, so that coming back compiles nothing. */
  leave(): void {
    if (!this.isMember) return;
    this.effects.members.delete(this);
    this.isMember = false;
    this.joinedMeshes?.hide();
    this.share.end();
  }

  claimBudget(): void {
    if (!this.simulation.frame.hasBegun) return;
    this.simulation.frame.locate();
    this.share.renew(this.maySleep);
  }

  tick(seconds: number): void {
    const { simulation } = this;
    if (!simulation.frame.hasBegun && simulation.effect.meshes.length === 0) return void (this.isIdle = true);
    simulation.frame.locate();
    // One that a listener has just spawned starts with the next frame.
    if (this.enteredFrame === this.effects.frames) return;
    this.share.apply();
    this.isAsleep = this.maySleep;
    this.isUnseen = true;
    this.isIdle = false;
    if (this.options.manualClock) return;
    if (!this.isAsleep) simulation.frame.advance(seconds);
    else simulation.frame.sleep(cullingOf(simulation.effect) === 'pause' ? 0 : seconds);
  }

  offer(camera: Camera): void {
    // It may have finished in its own step, or does so as it wakes.
    if (!this.isMember) return;
    if (this.isIdle) return void (this.isPrepared || this.prepare(camera));
    const isSeen = this.isSeenBy(camera);
    if (isSeen) this.isUnseen = false;
    if (isSeen && this.isAsleep) {
      this.isAsleep = false;
      this.simulation.frame.wake();
      if (!this.isMember) return;
      this.isSeenBy(camera);
    }
    if (!this.visible || !this.root.isEnabled) return this.joinedMeshes?.hide();
    this.meshes?.update();
    if (!isSeen) return;
    const isFilled = this.filledFrame === this.effects.frames;
    if (!isFilled) this.fill();
    this.filledFrame = this.effects.frames;
    for (let i = 0; i < this.views.length; i++) {
      const view = this.views[i];
      if (view.isBlank || this.hiddenSystems.has(i)) continue;
      if (isFilled) view.sortAgain(camera);
      view.offer(camera);
    }
  }

  /** Settles when the next frame will be whole. The scene is then lit as if this were its only effect. */
  async whenReady(): Promise<void> {
    this.prepare();
    await Promise.all([
      this.files.textures.whenLoaded(),
      this.files.assets?.whenLoaded(),
      loadTrailsOf(this.simulation.effect),
    ]);
    this.prepare();
    const isReady = (): boolean => [this.meshes, ...this.views].map((part) => part?.ready ?? true).every(Boolean);
    while (!isReady()) await new Promise((resume) => setTimeout(resume, 5));
    for (const view of this.views) view.offerLights();
    this.effects.lights.shine();
  }

  dispose(): void {
    this.isDisposed = true;
    this.leave();
    this.joinedMeshes?.dispose();
    for (const view of this.views.splice(0)) view.dispose();
    this.reserveLights();
  }

  private get maySleep(): boolean {
    if (!this.isCulled || this.options.manualClock || this.options.record) return false;
    return cullingOf(this.simulation.effect) !== 'alwaysSimulate';
  }

  /** Starts what a frame will need. */
  private prepare(camera = this.effects.lookThrough(this.effects.adapter.activeCamera())): void {
    if (this.isDisposed) return;
    this.simulation.frame.locate();
    this.meshes?.update();
    this.fill();
    this.simulation.submit();
    for (const view of this.views) view.prime(camera);
    this.isPrepared = true;
  }

  /** Also brings `bounds` up to date. */
  private isSeenBy(camera: Camera): boolean {
    const { bounds } = this;
    const simulated = this.simulation.bounds;
    if ((bounds.layerMask & camera.layerMask) === 0) return false;
    const { values } = simulated.pose;
    bounds.x = values[0];
    bounds.y = values[1];
    bounds.z = values[2] * camera.zSign;
    bounds.radius = simulated.radius;
    const { screenShare } = simulated.forecast;
    if (screenShare > 0) {
      // A least size on screen grows with the width of the view, which is greatest at the far side.
      camera.measure(measured, values);
      bounds.radius += (2 * screenShare * (measured.distance + bounds.radius + 1)) / Math.abs(camera.zoom);
    }
    return simulated.fade > 0 && camera.sees(bounds);
  }

  private fill(): void {
    this.followEdits();
    const { views } = this;
    this.simulation.frame.fill();
    for (let i = 0; i < views.length; i++) views[i].update();
  }

  /** Some edits give the simulation new systems, and any may change its lights. */
  private followEdits(): void {
    const { systems, effect } = this.simulation;
    if (systems !== this.systems) {
      for (const view of this.views) view.dispose();
      this.systems = systems;
      this.views = systems.map((system) => new SystemView(system, this.bounds, this.effects, this.files));
    }
    if (effect.systems !== this.lightsReservedFor) this.reserveLights();
  }

  private reserveLights(): void {
    const count = this.views.reduce(addLights, 0);
    this.effects.lights.reserve(this.lightsReserved, count);
    this.lightsReserved = count;
    this.lightsReservedFor = this.simulation.effect.systems;
  }
}
