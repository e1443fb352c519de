import { record, schemaOf, shapeOf } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import type { Effect } from '../format/effect';
import { type World, worldFields, type WorldInput, type WorldMoves } from '../stack/world';
import { adjustmentFields, type Adjustments, unadjusted } from './adjustments';
import type { Assets } from '../assets/assets';
import { checkSeconds, stepsIn } from './clock';
import { detailAt, fadeAt } from './detail';
import { EffectMeshes } from './effect-meshes';
import { checkEmit, type EmitParams } from './emit-params';
import { SystemGroup } from './system-group';
import { prewarms } from './prewarm';
import type { Surroundings } from './host-inputs';
import { type Forecast, forecastOf } from '../compiler/forecast/forecast';
import { RecentPast } from './recent-past';
import { GpuCounts } from './gpu-counts';
import { mirrorEmit, MirroredMeshes, mirrorReport, mirrorState, mirrorWorld } from './handedness';
import type { EventReport } from './event-router';
import { type Placement, type PlacementOptions, placeSystems } from './placement';
import type { Pose } from '../base/pose';
import { StepInputs } from './step-inputs';
import { StepTimer } from './step-timer';
import type { Detail, SystemSimulation, SystemState } from './system-simulation';
import { Timeline, type TimelineOptions } from './timeline';

export interface SimulationOptions extends PlacementOptions, TimelineOptions {
  /** Measure `stepMilliseconds`. */
  readonly timed?: boolean;
  readonly world?: WorldInput;
  readonly assets?: Assets;
  /** What it is told and what it reports are in right-handed space, apart from its poses and draw records. */
  readonly rightHanded?: boolean;
  /** Gives the share of a need that a budget allows, for a prewarm, which cannot wait for the next frame's. */
  readonly admit?: (need: number) => number;
}

export interface Finish {
  /** The step in which the last particle died or the last dissolve ended, counted from the play. */
  readonly step: number;
}

export const worldSchema = record(shapeOf(worldFields));
/** Particles that last longer than this are caught up with only so far. */
const longestCatchUpSeconds = 30;
const isEmitting = ({ scheduler }: SystemSimulation): boolean => scheduler.emitting;
const hasMore = ({ scheduler }: SystemSimulation): boolean => scheduler.hasMore;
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
  private group!: SystemGroup;
  private readonly timeline: Timeline;
  private readonly past: RecentPast;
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
  /** The seconds that it has slept through, if it is asleep. */
  private owed?: number;
  private appliedFade = 1;

  constructor(
    public effect: Effect,
    private readonly options: SimulationOptions = {},
  ) {
    this.world = validate(worldSchema, options.world ?? {}, ['world']);
    this.meshes = new (options.rightHanded ? MirroredMeshes : EffectMeshes)(effect, options.assets);
    this.past = new RecentPast(forecastOf(effect));
    this.surroundings = { world: this.world, assets: options.assets, meshes: this.meshes };
    this.timeline = new Timeline(options, {
      step: (from, to, stamp, moves) => this.step(from, to, stamp, moves),
      afterLiveStep: () => this.reportFinish(),
      rewind: () => this.rewind(),
    });
    if (options.timed) this.timer = new StepTimer(this);
    this.rebuild(placeSystems(effect, options));
  }

  get systems(): readonly SystemSimulation[] {
    return this.group.systems;
  }
  get notices(): readonly string[] {
    return this.group.notices;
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
  get paused(): boolean {
    return this.timeline.paused;
  }
  get forecast(): Forecast {
    return this.past.forecast;
  }
  /** These four are as of when it was last located. */
  get pose(): Pose {
    return this.timeline.now.effect;
  }
  /** Of a sphere about `pose` that holds all that it shows. */
  get radius(): number {
    return this.past.radiusAt(this.timeline.now, this.timeline.stepped);
  }
  get fade(): number {
    return fadeAt(this.effect, this.timeline.now.distance);
  }
  /** The most particles that it will have alive with no budget, or 0 if it will emit no more. */
  get need(): number {
    const { rate, distance } = this.timeline.now;
    return this.systems.some(hasMore) ? this.forecast.peak * rate * detailAt(this.effect, distance) : 0;
  }
  /** The share of `need` that the scene's budget leaves it. */
  set allowance(share: number) {
    this.timeline.now.allowance = share;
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
    this.wake();
    const resumes = this.timeline.paused && this.active;
    this.timeline.paused = false;
    if (resumes) return;
    this.teleport();
    this.intervene(() => {
      this.playStep = this.steps;
      this.meshes.rewind(true);
      if (this.systems.some(prewarms)) this.readyForPrewarm();
      this.past.noteMove(this.timeline.stepped, this.timeline.stepped);
      this.group.start(this.timeline.stepped, this.steps);
      this.awaitedStops = this.systems.flatMap((system, index) =>
        system.system.main.stopAction === 'callback' && system.scheduler.emitting
          ? { index, family: this.group.family(system, true) }
          : [],
      );
    });
  }

  pause(): void {
    this.wake();
    this.timeline.paused = true;
  }

  /** Ends emission, holds the meshes as they are, and lets the particles finish. */
  stop(): void {
    this.wake();
    this.timeline.paused = false;
    this.timeline.perform(() => this.systems.forEach((system) => system.stop()));
    this.timeline.perform(() => (this.meshes.running = false));
  }

  clear(): void {
    this.wake();
    this.timeline.perform(() => this.systems.forEach((system) => system.clear()));
  }

  /** Takes the effect to where it now stands with no path between, so nothing is born on the way. */
  teleport(): void {
    const from = new StepInputs().copy(this.timeline.stepped);
    this.timeline.teleport();
    this.timeline.perform(() => {
      this.past.noteMove(from, this.timeline.stepped);
      for (const system of this.systems) system.teleport();
    });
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

  /** Replaces the lists that are given. What has moved gets there over the next frame. */
  setWorld(lists: WorldInput): void {
    this.world = validate(worldSchema, { ...this.world, ...lists }, ['world']);
    this.applyWorld();
  }

  /** Throws a `FieldError` for a bad value. */
  adjust<Name extends keyof Adjustments>(name: Name, value: Adjustments[Name]): void {
    const field = adjustmentFields[name];
    this.adjustments[name] = value === field.default ? value : validate(schemaOf(field), value, [name]);
    this.applyAdjustments();
  }

  emit(systemIndex: number, params: EmitParams, count: number): void {
    const given = checkEmit(params, count);
    const checked = this.options.rightHanded ? mirrorEmit(given) : given;
    this.wake();
    const at = new StepInputs().copy(this.timeline.locate());
    if (!this.active) this.teleport();
    this.intervene(() => {
      this.past.noteEmit(checked);
      this.past.noteMove(this.timeline.stepped, at);
      this.group.emit(systemIndex, checked, count, at);
    });
  }

  /** Fires a `manual` entry of a system's Sub Emitters, from one particle or from all. */
  triggerSubEmitter(systemIndex: number, entry: number, particleId?: number): void {
    const { subEmitters } = this.systems[systemIndex].system;
    if (subEmitters.subEmitters[entry]?.type !== 'manual') {
      throw new FieldError(['subEmitters', 'subEmitters', entry], 'is not a sub-emitter of type manual.');
    }
    this.intervene(() => {
      this.systems[systemIndex].standAt(this.timeline.stepped);
      const child = this.systems[systemIndex].router.fireManual(entry, particleId);
      child?.standAt(this.timeline.stepped);
      child?.router.dropEvents();
      child?.meetRequests();
    });
  }

  /** Collisions and triggers are read back only for systems with a listener, and not while seeking. */
  listenToEvents(systemIndex: number, listener: ((report: EventReport) => void) | undefined): void {
    const mirrored = (report: EventReport): void => listener!(mirrorReport(report));
    if (listener) this.eventListeners.set(systemIndex, this.options.rightHanded ? mirrored : listener);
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
    this.takeEffect(effect);
    this.world = validate(worldSchema, world, ['world']);
    this.eventListeners.clear();
    if (this.group.fits(placements)) this.group.configure(placements);
    else this.replaceGroup(placements);
    this.connectListeners(true);
    Object.assign(this.adjustments, adjustments);
    this.applyAdjustments();
    this.restart();
  }

  /** Replays to a time, and stays paused or playing as it was. */
  seek(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'time');
    const { paused, canReplay } = this.timeline;
    this.owed = undefined;
    this.connectListeners(false);
    if (!canReplay) this.restart();
    this.timeline.paused = paused;
    this.timeline.seek(stepsIn(seconds, this.effect.step));
    this.connectListeners(true);
    this.settle();
  }

  /** Feeds in a frame's time, and runs the steps that it completes. */
  advance(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'seconds');
    this.locate();
    this.advanceLocated(seconds);
  }

  /** Finds where it stands now. A frame does so once, for its steps, its bounds and its drawing. */
  locate(): void {
    this.timeline.locate();
  }

  advanceLocated(seconds: number): void {
    this.wake();
    this.feed(seconds, this.adjustments.speed);
  }

  /** Lets time pass with no steps, for `wake` to make up. Only as much is kept as could leave a particle. */
  sleep(seconds: number): void {
    if (!this.playing) return;
    const { step } = this.effect;
    this.owed = (this.owed ?? 0) + seconds * this.adjustments.speed;
    const forgotten = stepsIn(this.owed - Math.min(this.forecast.memory, longestCatchUpSeconds), step);
    if (forgotten <= 0) return;
    for (const system of this.systems) system.skip(forgotten);
    this.timeline.clock.steps += forgotten;
    this.owed = Math.max(this.owed - forgotten * step, 0);
    // All is over by now, and the game is waiting to hear so.
    if (!this.systems.some(isEmitting) && this.forecast.memory <= longestCatchUpSeconds) this.wake();
  }

  wake(): void {
    const { owed, timeline } = this;
    if (owed === undefined) return;
    this.owed = undefined;
    if (timeline.locate().place !== timeline.stepped.place) this.teleport();
    timeline.world.settle();
    this.feed(owed, 1);
  }

  /** Applies edits while playing. It starts again from 0 only if the systems, a back end, the seed or the step change. */
  update(effect: Effect): void {
    const placements = placeSystems(effect, this.options);
    const keepsState =
      effect.seed === this.effect.seed && effect.step === this.effect.step && this.group.fits(placements);
    const { systems } = this.effect;
    const { memory } = this.forecast;
    this.takeEffect(effect);
    // The living have some values from before the edit and some from after it.
    if (effect.systems !== systems) this.past.doubt(Math.max(memory, this.forecast.memory));
    if (!keepsState) return this.rebuild(placements);
    this.group.configure(placements);
    this.timeline.isEdited = true;
  }

  fillDrawRecords(): void {
    this.locate();
    this.fillLocated();
  }

  fillLocated(): void {
    const { now, clock } = this.timeline;
    if (this.fade !== this.appliedFade) this.applyAdjustments();
    for (const system of this.systems) system.fillDrawRecords(now, clock.lag);
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    for (const { executor } of this.systems) executor.submit();
  }

  /** Every particle, depth first by system. This waits for the GPU, so it is for tools and not for frames. */
  async read(detail: Detail = 'particles'): Promise<SystemState[]> {
    this.wake();
    const states = await Promise.all(this.systems.map((system) => system.read(this.timeline.stepped, detail)));
    return this.options.rightHanded ? states.map(mirrorState) : states;
  }

  dispose(): void {
    this.replaceGroup([]);
  }

  private replaceGroup(placements: readonly Placement[]): void {
    const old = this.group?.systems ?? [];
    for (const system of old) system.dispose();
    for (const { executor } of old) executor.submit();
    this.group = new SystemGroup(placements, this.surroundings);
    this.connectListeners(true);
    this.applyAdjustments();
    this.forget();
  }

  private applyAdjustments(): void {
    const { tint, scale, rate } = this.adjustments;
    this.appliedFade = this.fade;
    this.timeline.scale = scale;
    this.timeline.now.rate = rate;
    for (const system of this.systems) system.setTint([tint[0], tint[1], tint[2], tint[3] * this.appliedFade]);
  }

  private applyWorld(): void {
    const world = this.options.rightHanded ? mirrorWorld(this.world) : this.world;
    this.timeline.world.lists = world;
    this.timeline.perform(() => (this.surroundings.world = world));
  }

  private takeEffect(effect: Effect): void {
    this.effect = this.meshes.effect = effect;
    this.past.forecast = forecastOf(effect);
  }

  private feed(seconds: number, speed: number): void {
    const { steps } = this;
    if (this.timer) this.timer.measure(this.timeline.advance.bind(this.timeline, seconds, speed));
    else this.timeline.advance(seconds, speed);
    if (this.steps !== steps) this.settle();
  }

  private step(from: StepInputs, to: StepInputs, stamp: number, moves: WorldMoves | undefined): void {
    const { past, systems } = this;
    past.age(this.effect.step);
    past.noteMove(from, to);
    this.group.setFlow(this.effect, to, past);
    this.meshes.advance(1);
    this.surroundings.moves = moves;
    this.group.step(from, to, stamp);
    this.surroundings.moves = undefined;
    for (let i = 0; past.forecast.radius[1] > 0 && i < systems.length; i++) past.noteSpeed(systems[i].emitterSpeed);
  }

  private readyForPrewarm(): void {
    const { stepped } = this.timeline;
    const need = this.forecast.peak * stepped.rate * detailAt(this.effect, stepped.distance);
    this.allowance = stepped.allowance = this.options.admit?.(need) ?? 1;
    this.group.setFlow(this.effect, stepped, this.past);
  }

  private rebuild(placements: readonly Placement[]): void {
    const { begun, paused } = this.timeline;
    this.replaceGroup(placements);
    if (begun) this.play();
    this.timeline.paused = paused;
  }

  private forget(): void {
    this.timeline.forget(this.effect.step);
    this.applyWorld();
  }

  private rewind(): void {
    this.active = false;
    this.owed = undefined;
    this.awaitedStops = [];
    this.past.reset();
    this.meshes.rewind(false);
    for (const system of this.systems) system.reset();
  }

  private connectListeners(connected: boolean): void {
    this.systems.forEach(
      ({ router }, index) => (router.listener = connected ? this.eventListeners.get(index) : undefined),
    );
  }

  /** For calls that can add particles. */
  private intervene(action: () => void): void {
    this.timeline.begun = true;
    this.timeline.perform(() => {
      if (!this.active) {
        this.playStep = this.steps;
        this.past.reset();
      }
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
    if (this.group.usesGpu) {
      this.counts.request(this.systems);
      for (const { executor } of this.systems) executor.submitSoon();
    }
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
