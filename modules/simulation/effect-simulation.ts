import { record, schemaOf, shapeOf } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import type { Effect } from '../prefab/effect';
import { type World, worldFields, type WorldInput } from '../stack/world';
import { adjustmentFields, type Adjustments, unadjusted } from './adjustments';
import type { Assets } from './assets';
import { checkSeconds, stepsIn } from './clock';
import { EffectMeshes } from './effect-meshes';
import { checkEmit, type EmitParams } from './emit-params';
import { Ensemble } from './ensemble';
import type { Surroundings } from './feeder';
import { GpuCounts } from './gpu-counts';
import type { EventReport } from './outlets';
import { type Placement, type PlacementOptions, placeSystems } from './placement';
import { Stance } from './stance';
import { StepTimer } from './step-timer';
import type { Detail, SystemSimulation, SystemState } from './system-simulation';
import { Timeline, type TimelineOptions } from './timeline';

export interface SimulationOptions extends PlacementOptions, TimelineOptions {
  /** Measure `stepMilliseconds`. */
  readonly timed?: boolean;
  readonly world?: WorldInput;
  readonly assets?: Assets;
}

export interface Finish {
  /** The step in which the last particle died or the last dissolve ended, counted from the play. */
  readonly step: number;
}

export const worldSchema = record(shapeOf(worldFields));
const isFinished = (system: SystemSimulation): boolean => system.finished;

/** Plays an effect without drawing it: one timeline, and the systems on their back ends. */
export class EffectSimulation {
  /** Called once for each play, when emission is over, every particle is dead and every dissolve has ended. */
  onFinished?: (finish: Finish) => void;
  /** Likewise for each system whose `stopAction` is `callback`, with those below it. */
  onSystemStopped?: (systemIndex: number) => void;
  readonly meshes: EffectMeshes;
  /** Change them with `adjust`. */
  readonly adjustments = { ...unadjusted };
  private ensemble!: Ensemble;
  private readonly timeline: Timeline;
  private readonly surroundings: Surroundings;
  private readonly timer?: StepTimer;
  private readonly counts = new GpuCounts((again) => (again ? this.settle() : this.reportFinish()));
  private readonly eventListeners = new Map<number, (report: EventReport) => void>();
  private awaitedStops: { index: number; family: SystemSimulation[] }[] = [];
  private world: World;
  /** Something has been played or emitted, and has not finished. */
  private active = false;
  private playStep = 0;
  private emitsUnsent = 0;

  constructor(
    public effect: Effect,
    private readonly options: SimulationOptions = {},
  ) {
    this.world = validate(worldSchema, options.world ?? {}, ['world']);
    this.meshes = new EffectMeshes(effect, options.assets);
    this.surroundings = { world: this.world, assets: options.assets, meshes: this.meshes };
    this.timeline = new Timeline(options, {
      step: (from, to, stamp) => {
        this.meshes.advance(1);
        this.ensemble.step(from, to, stamp);
      },
      afterLiveStep: () => this.reportFinish(),
      rewind: () => this.rewind(),
    });
    if (options.timed) this.timer = new StepTimer(this);
    this.rebuild(placeSystems(effect, options));
  }

  get systems(): readonly SystemSimulation[] {
    return this.ensemble.systems;
  }
  get notices(): readonly string[] {
    return this.ensemble.notices;
  }
  get steps(): number {
    return this.timeline.clock.steps;
  }
  get time(): number {
    return this.steps * this.effect.step;
  }
  /** The meshes' time as it is drawn, which lies between two steps as the particles' does. */
  get drawnMeshSeconds(): number {
    const { steps, running } = this.meshes;
    return Math.max(0, steps - (running ? this.timeline.clock.lag : 0)) * this.effect.step;
  }
  get playing(): boolean {
    return this.active && !this.timeline.paused;
  }
  get stepMilliseconds(): number | undefined {
    return this.timer?.milliseconds;
  }
  /** GPU systems count as of a frame or two ago. */
  get alive(): number {
    return this.systems.reduce((sum, system) => sum + system.particles.status.count, 0);
  }

  /** Resumes if paused; otherwise starts every system's clock again, leaving living particles be. */
  play(): void {
    const resumes = this.timeline.paused && this.active;
    this.timeline.paused = false;
    if (resumes) return;
    this.teleport();
    this.intervene(() => {
      this.playStep = this.steps;
      this.meshes.rewind(true);
      this.ensemble.start(this.timeline.stepped, this.steps);
      this.awaitedStops = this.systems.flatMap((system, index) =>
        system.system.main.stopAction === 'callback' && system.scheduler.emitting
          ? { index, family: this.ensemble.family(system, true) }
          : [],
      );
    });
  }

  pause(): void {
    this.timeline.paused = true;
  }

  /** Ends emission, holds the meshes as they are, and lets the particles finish. */
  stop(): void {
    this.timeline.paused = false;
    this.timeline.perform(() => this.systems.forEach(({ scheduler }) => (scheduler.emitting = false)));
    this.timeline.perform(() => (this.meshes.running = false));
  }

  clear(): void {
    this.timeline.perform(() => this.systems.forEach((system) => system.clear()));
  }

  /** Takes the effect to where it now stands with no path between, so nothing is born on the way. */
  teleport(): void {
    this.timeline.teleport();
    this.timeline.perform(() => this.systems.forEach((system) => system.teleport()));
  }

  /** Sets the systems' clocks forward at almost no cost, with nothing born and nothing aged. */
  skip(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'seconds');
    const steps = stepsIn(seconds, this.effect.step);
    this.timeline.perform(() => {
      this.meshes.advance(steps);
      for (const system of this.systems) system.skip(steps);
    });
  }

  /** Replaces the lists that are given. */
  setWorld(lists: WorldInput): void {
    const world = (this.world = validate(worldSchema, { ...this.world, ...lists }, ['world']));
    this.timeline.perform(() => (this.surroundings.world = world));
  }

  /** Throws a `FieldError` for a bad value. */
  adjust<Name extends keyof Adjustments>(name: Name, value: Adjustments[Name]): void {
    const field = adjustmentFields[name];
    this.adjustments[name] = value === field.default ? value : validate(schemaOf(field), value, [name]);
    this.applyAdjustments();
  }

  emit(systemIndex: number, params: EmitParams, count: number): void {
    const checked = checkEmit(params, count);
    const at = new Stance().copy(this.timeline.locate());
    if (!this.active) this.teleport();
    this.intervene(() => this.systems[systemIndex].emit(checked, count, at));
  }

  /** Fires a `manual` entry of a system's Sub Emitters, from one particle or from all. */
  triggerSubEmitter(systemIndex: number, entry: number, particleId?: number): void {
    const { subEmitters } = this.systems[systemIndex].system;
    if (subEmitters.subEmitters[entry]?.type !== 'manual') {
      throw new FieldError(['subEmitters', 'subEmitters', entry], 'is not a sub-emitter of type manual.');
    }
    this.intervene(() => {
      this.systems[systemIndex].standAt(this.timeline.stepped);
      const child = this.systems[systemIndex].outlets.fireManual(entry, particleId);
      child?.standAt(this.timeline.stepped);
      child?.outlets.dropEvents();
      child?.meetRequests();
    });
  }

  /** Collisions and triggers are read back only for systems with a listener, and not while seeking. */
  listenToEvents(systemIndex: number, listener: ((report: EventReport) => void) | undefined): void {
    if (listener) this.eventListeners.set(systemIndex, listener);
    else this.eventListeners.delete(systemIndex);
    this.connectListeners(true);
  }

  /** Plays from time 0 with nothing alive and nothing recorded. */
  restart(): void {
    this.forget();
    this.timeline.paused = false;
    this.play();
  }

  /** Plays like a new simulation of `effect`, but keeps its kernels and buffers if the systems allow. */
  reuse(effect: Effect, adjustments: Adjustments, world: WorldInput = {}): void {
    const placements = placeSystems(effect, this.options);
    this.effect = this.meshes.effect = effect;
    this.world = validate(worldSchema, world, ['world']);
    this.eventListeners.clear();
    if (this.ensemble.fits(placements)) this.ensemble.configure(placements);
    else this.replaceEnsemble(placements);
    this.connectListeners(true);
    Object.assign(this.adjustments, adjustments);
    this.applyAdjustments();
    this.restart();
  }

  /** Replays to a time, and stays paused or playing as it was. */
  seek(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'time');
    const { paused, canReplay } = this.timeline;
    this.connectListeners(false);
    if (!canReplay) this.restart();
    this.timeline.paused = paused;
    this.timeline.seek(stepsIn(seconds, this.effect.step));
    this.connectListeners(true);
    this.settle();
  }

  /** Feeds in a frame's time, and runs the steps that it completes. */
  advance(frameSeconds: number): void {
    checkSeconds(frameSeconds, this.effect.step, 'seconds');
    const seconds = frameSeconds * this.adjustments.speed;
    const { steps } = this;
    if (this.timer) this.timer.measure(() => this.timeline.advance(seconds));
    else this.timeline.advance(seconds);
    if (this.steps !== steps) this.settle();
  }

  /** Applies edits while playing. It starts again from 0 only if the systems, a back end, the seed or the step change. */
  update(effect: Effect): void {
    const placements = placeSystems(effect, this.options);
    const keepsState =
      effect.seed === this.effect.seed && effect.step === this.effect.step && this.ensemble.fits(placements);
    this.effect = this.meshes.effect = effect;
    if (!keepsState) return this.rebuild(placements);
    this.ensemble.configure(placements);
    this.timeline.isEdited = true;
  }

  fillDrawRecords(): void {
    const at = this.timeline.locate();
    for (const system of this.systems) system.fillDrawRecords(at, this.timeline.clock.lag);
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    for (const { executor } of this.systems) executor.submit();
  }

  /** Every particle, depth first by system. This waits for the GPU, so it is for tools and not for frames. */
  read(detail: Detail = 'particles'): Promise<SystemState[]> {
    return Promise.all(this.systems.map((system) => system.read(this.timeline.stepped, detail)));
  }

  dispose(): void {
    this.replaceEnsemble([]);
  }

  private replaceEnsemble(placements: readonly Placement[]): void {
    const old = this.ensemble?.systems ?? [];
    for (const system of old) system.dispose();
    for (const { executor } of old) executor.submit();
    this.ensemble = new Ensemble(placements, this.surroundings);
    this.connectListeners(true);
    this.applyAdjustments();
    this.forget();
  }

  private applyAdjustments(): void {
    const { tint, scale, rate } = this.adjustments;
    this.timeline.now.scale = scale;
    this.timeline.now.rate = rate;
    for (const system of this.systems) system.setTint(tint);
  }

  private rebuild(placements: readonly Placement[]): void {
    const { begun, paused } = this.timeline;
    this.replaceEnsemble(placements);
    if (begun) this.play();
    this.timeline.paused = paused;
  }

  private forget(): void {
    const { world } = this;
    this.timeline.forget(this.effect.step);
    this.timeline.perform(() => (this.surroundings.world = world));
  }

  private rewind(): void {
    this.active = false;
    this.awaitedStops = [];
    this.meshes.rewind(false);
    for (const system of this.systems) system.reset();
  }

  private connectListeners(connected: boolean): void {
    this.systems.forEach(
      ({ outlets }, index) => (outlets.listener = connected ? this.eventListeners.get(index) : undefined),
    );
  }

  /** For calls that can add particles. */
  private intervene(action: () => void): void {
    this.timeline.begun = true;
    this.timeline.perform(() => {
      if (!this.active) this.playStep = this.steps;
      this.active = true;
      this.counts.intervene();
      action();
    });
    // Once for all the calls of a frame.
    if (this.emitsUnsent++ === 0) queueMicrotask(() => this.emitsUnsent > 0 && this.settle());
  }

  /** Sends off the queued work, with a request for the GPU's counts. */
  private settle(): void {
    this.emitsUnsent = 0;
    this.counts.request(this.systems);
    this.submit();
    this.reportFinish();
  }

  private reportFinish(): void {
    if (this.awaitedStops.length > 0) {
      const stopped = this.awaitedStops.filter(({ family }) => family.every(isFinished));
      this.awaitedStops = this.awaitedStops.filter((stop) => !stopped.includes(stop));
      for (const { index } of stopped) this.onSystemStopped?.(index);
    }
    if (!this.active || !this.systems.every(isFinished) || !this.meshes.finished) return;
    this.active = false;
    const lastDeath = Math.max(this.playStep, ...this.systems.map(({ particles }) => particles.status.lastLoss));
    const { lastStep, steps } = this.meshes;
    const lastChange = Math.min(lastStep, steps, this.steps - this.playStep);
    this.onFinished?.({ step: Math.max(lastDeath - this.playStep, lastChange) });
  }
}
