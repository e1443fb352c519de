import { lazy } from '../../base/lazy';
import { type Backlog, pieceSeconds } from '../../simulation/backlog';
import type { EffectSimulation } from '../../simulation/effect-simulation';
import type { FrameDriver } from '../../simulation/frame-driver';
import { instanceRows } from '../../simulation/rows';
import type { Stepped } from '../../simulation/step-together';
import type { Timeline } from '../../simulation/timeline';
import type { Root } from '../adapter';
import type { InstanceOptions } from '../api';
import type { Camera } from '../camera';
import type { Latecomer } from '../catch-up';
import { type Culling, cullingOf } from '../culling';
import { Bounds } from '../draws/drawable';
import type { Layering } from '../layering';
import type { EffectFiles } from '../prefab/effect-files';
import type { Member } from '../members';
import type { SceneEffects } from '../scene-effects';
import { BudgetShare } from './budget-share';
import type { InstanceMeshes } from './instance-meshes';
import { SystemViews } from './system-views';
import { Veil } from './veil';

export const instanceMeshCode = lazy(() => import('./instance-meshes'));

const measured = { distance: 0 };

/** An instance's part in each frame of its scene: its clock and its culling. */
export class InstanceView implements Member, Latecomer {
  isListed = false;
  wasUnseen = false;
  visible = true;
  unscaledTime: boolean;
  /** It goes on while it is culled, whatever its culling mode. */
  mustFinish = false;
  veil: Veil | undefined = undefined;
  readonly systemViews: SystemViews;
  readonly share: BudgetShare;
  readonly bounds = new Bounds();
  private joinedMeshes?: InstanceMeshes;
  private isMember = false;
  private isUnseen = false;
  private isAsleep = false;
  private readonly frame: FrameDriver;
  private readonly timeline: Timeline;
  private readonly cohort: object;
  private readonly hasManualClock: boolean;
  /** What it does while it is culled, under a plan. */
  private culling: Culling = 'alwaysSimulate';
  private cullingPlan: object | undefined = undefined;
  /** Its backlog has had something, and may still. */
  private isWaiting = false;
  private isPrepared = false;
  private isDisposed = false;
  private enteredFrame = -1;

  constructor(
    private readonly simulation: EffectSimulation,
    private readonly root: Root,
    private readonly effects: SceneEffects,
    private readonly files: EffectFiles,
    private readonly options: InstanceOptions,
  ) {
    this.frame = simulation.frame;
    this.timeline = simulation.frame.timeline;
    this.cohort = simulation.effect.systems;
    this.unscaledTime = !!options.unscaledTime;
    this.hasManualClock = !!options.manualClock;
    this.share = new BudgetShare(effects.budget, simulation);
    this.systemViews = new SystemViews(this.bounds, effects, files);
    this.systemViews.follow(this.frame.state.group);
    this.enter(effects.adapter.layering ?? this.bounds);
  }

  /** There once the effect has had meshes. */
  get meshes(): InstanceMeshes | undefined {
    if (this.joinedMeshes || !this.hasMeshes || !instanceMeshCode.loaded) return this.joinedMeshes;
    const { simulation } = this;
    this.joinedMeshes = new instanceMeshCode.loaded.InstanceMeshes(
      simulation,
      this.root,
      this.effects.adapter,
      this.files.assets,
      this.bounds,
    );
    if (this.isDisposed) this.joinedMeshes.dispose();
    return this.joinedMeshes;
  }

  get needsFrames(): boolean {
    return this.isMember && !(this.isPrepared && this.isIdle);
  }

  get backlog(): Backlog {
    return this.simulation.backlog;
  }

  get isBehind(): boolean {
    return this.isWaiting && (this.isWaiting = this.backlog.isBehind);
  }

  get piecesAdded(): number {
    const { seconds, unscaledSeconds } = this.effects;
    return this.isAsleep
      ? 0
      : Math.ceil(((this.unscaledTime ? unscaledSeconds : seconds) * this.frame.pace) / pieceSeconds - 1e-6);
  }

  get usesGpu(): boolean {
    return this.simulation.plan.usesGpu;
  }

  /** Whether no camera saw it in the last frame. */
  get isCulled(): boolean {
    return this.isIdle && this.effects.frames > this.enteredFrame ? !this.isSeenNow : this.isUnseen;
  }

  get radius(): number {
    if (this.isIdle) this.simulation.frame.locate();
    return this.simulation.bounds.radius;
  }

  enter({ layerMask, renderingGroupId }: Layering): void {
    this.bounds.layerMask = layerMask;
    this.bounds.renderingGroupId = renderingGroupId;
    this.isUnseen = this.wasUnseen = this.isAsleep = this.mustFinish = false;
    this.isMember = this.visible = true;
    this.veil = undefined;
    this.askForFrames();
    this.enteredFrame = this.effects.frames;
  }

  /** Call it at its first play or emit. */
  begin(): void {
    if (!this.hasMeshes && this.effects.frames > this.enteredFrame) this.isUnseen = !this.isSeenNow;
    this.askForFrames();
  }

  /** Call it when it may have gained a mesh. */
  askForFrames(): void {
    if (this.isMember) this.effects.members.add(this, this.cohort);
  }

  /** Call it when its backlog has been given something. */
  fallBehind(): void {
    this.isWaiting = true;
    this.effects.catchUp.waiting.add(this);
    if (this.backlog.isWarming) this.veil ??= new Veil();
  }

  /** It keeps its batches and lights, so that coming back compiles nothing. */
  leave(): void {
    if (!this.isMember) return;
    this.isMember = false;
    this.effects.members.noteLeaver();
    this.joinedMeshes?.hide();
    this.share.end();
  }

  claimBudget(): void {
    if (!this.isMember || !this.simulation.hasBegun) return;
    this.simulation.frame.locate();
    this.share.renew(this.maySleep);
  }

  prefetchParts(): number {
    return this.timeline.row | this.frame.prefetch() | this.root.prefetch() | this.bounds.layerMask;
  }

  prefetchRest(): number {
    const drawn = this.isUnseen ? 0 : this.systemViews.prefetch();
    return instanceRows.prefetch(this.timeline.row) | this.frame.state.prefetch() | drawn;
  }

  tick(isDozersTurn: boolean): Stepped | undefined {
    if (!this.isMember || this.isIdle) return undefined;
    const { frame, effects, isUnseen } = this;
    const { budget } = effects;
    const seconds = this.unscaledTime ? effects.unscaledSeconds : effects.seconds;
    frame.locate();
    // One that a listener has just spawned starts with the next frame.
    if (this.enteredFrame === effects.frames) return undefined;
    if (budget.hasBeenOn) this.share.apply();
    this.isAsleep = isUnseen && this.maySleep;
    this.wasUnseen = isUnseen;
    this.isUnseen = true;
    if (this.hasManualClock) return undefined;
    if (this.isAsleep) {
      frame.sleep(this.culling === 'pause' ? 0 : seconds);
      return undefined;
    }
    if (!frame.begin(seconds)) return undefined;
    return isUnseen && !budget.isOn && frame.doze(isDozersTurn) ? undefined : frame;
  }

  offer(camera: Camera): void {
    // It may have finished in its own step, or does so as it wakes.
    if (!this.isMember) return;
    if (this.veil && this.effects.frames !== this.veil.frame) this.raiseVeil(this.veil);
    if (this.isIdle) return void (this.isPrepared || this.backlog.isBehind || this.prepare());
    const isSeen = this.isSeenBy(camera);
    if (isSeen) {
      this.isUnseen = false;
      this.frame.finishDozing();
    }
    if (isSeen && this.isAsleep) {
      this.isAsleep = false;
      this.simulation.frame.wakeInTurn();
      if (!this.isMember) return;
      this.isSeenBy(camera);
    }
    if (!isSeen && !this.hasMeshes) return;
    if (!this.visible || !this.root.isEnabled) return this.joinedMeshes?.hide();
    this.meshes?.update();
    if (!isSeen || this.veil?.opacity === 0) return;
    this.prepareToDraw();
    this.systemViews.queueDraws(camera);
  }

  dispose(): void {
    this.isDisposed = true;
    this.leave();
    this.joinedMeshes?.dispose();
    this.systemViews.dispose();
  }

  /** By the cameras of the last frame. */
  private get isSeenNow(): boolean {
    this.simulation.frame.locate();
    return this.effects.cameras.some((camera) => this.isSeenBy(camera));
  }

  private get hasMeshes(): boolean {
    return this.frame.state.hasMeshes;
  }

  /** It has never played and has no meshes, so frames pass it by. */
  private get isIdle(): boolean {
    return !this.timeline.begun && !this.hasMeshes;
  }

  /** Meshes go on dissolving. */
  private get maySleep(): boolean {
    if (!this.isUnseen || this.mustFinish || this.hasManualClock || this.options.record || this.hasMeshes) return false;
    const { plan } = this.simulation;
    if (plan !== this.cullingPlan) this.culling = cullingOf((this.cullingPlan = plan));
    return this.culling !== 'alwaysSimulate';
  }

  private raiseVeil(veil: Veil): void {
    veil.update(this.backlog.isBehind, this.effects);
    if (veil.opacity === 1) this.veil = undefined;
  }

  /** Starts what a frame will need. */
  prepare(): void {
    if (this.isDisposed) return;
    this.simulation.frame.locate();
    this.meshes?.update();
    this.prepareToDraw();
    for (const view of this.systemViews.all) view.prime();
    this.isPrepared = true;
    this.effects.members.noteLeaver();
  }

  /** Also brings `bounds` up to date. */
  private isSeenBy(camera: Camera): boolean {
    const { bounds } = this;
    const { frame } = this;
    const { past } = frame.state;
    if ((bounds.layerMask & camera.layerMask) === 0) return false;
    past.enclose(bounds);
    const { screenShare } = past.forecast;
    if (screenShare > 0) {
      // A least size on screen grows with the width of the view, which is greatest at the far side.
      camera.measure(measured, frame.timeline.now.effect.values);
      bounds.radius += (2 * screenShare * (Math.abs(measured.distance) + bounds.radius + 1)) / Math.abs(camera.zoom);
    }
    bounds.z *= camera.zSign;
    return !(frame.timeline.measuresDistance && frame.fade === 0) && camera.sees(bounds);
  }

  private prepareToDraw(): void {
    this.systemViews.follow(this.frame.state.group);
    this.frame.prepareToDraw(this.veil?.opacity);
  }
}
