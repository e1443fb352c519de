import { edited as withValue } from '../base/edits';
import { EffectError, quoted } from '../base/effect-error';
import { loadAll } from '../base/lazy';
import { optional, record, shapeOf, suchThat } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import type { Effect, System } from '../format/effect';
import type { ModuleName } from '../stack/stack';
import { emptyWorld, type World, worldFields, type WorldInput } from '../stack/world';
import { Adjuster } from './adjuster';
import type { Adjustments } from './adjustments';
import { type Awaited, Backlog, type BacklogOptions } from './backlog';
import { checkSeconds, stepsIn } from './clock';
import { EditedEffect } from './edited-effect';
import { EffectBounds } from './effect-bounds';
import type { EffectMeshes } from './effect-meshes';
import type { LiveParameters } from './effect-parameters/live-parameters';
import { EffectState, type StateOptions } from './effect-state';
import { checkEmit, type EmitParams, hasWideOverrides } from './emit-params';
import { EventListeners } from './event-listeners';
import { FinishWatcher } from './finish-watcher';
import { FrameDriver } from './frame-driver';
import { mirrorEmit } from './handedness';
import { pathCode } from './moving-world';
import { arrivalOf, type CodeUse, missingCode, readCode, replayCode, writeCode } from './needed-code';
import { noParameters } from './parameter-code';
import { compilationOf } from './plan/compilation';
import { EffectPlan } from './plan/effect-plan';
import type { PlacementOptions } from './plan/placement';
import type { Detail, SystemState } from './results';
import { signalCode } from './signal-code';
import { prewarms } from './system-group';
import type { SystemSimulation } from './system-simulation';

export interface SimulationOptions extends PlacementOptions, StateOptions, BacklogOptions {
  readonly world?: WorldInput;
  /** Gives the share of a need that a budget allows, for a prewarm, which cannot wait for the next frame's. */
  readonly admit?: (need: number) => number;
  /** Is called at the first play or emit, before which frames can change nothing. */
  readonly onBegun?: () => void;
  /** What a write may have to load. With none, all has been loaded. */
  readonly code?: readonly CodeUse[];
  readonly warn?: (message: string) => void;
}

export const worldSchema = record({
  ...shapeOf(worldFields),
  heightField: optional(
    suchThat((value) => value === null || Object(value).words instanceof Int32Array, 'a height field'),
  ),
});

export const checkWorld = (lists: WorldInput): World => validate(worldSchema, lists, ['world']);

let writeCodeAsked: unknown;

/** Plays an effect without drawing it. It has the controls, and each of its parts has one other job. */
export class EffectSimulation {
  readonly bounds: EffectBounds;
  readonly adjuster: Adjuster;
  readonly finish: FinishWatcher;
  readonly listeners: EventListeners;
  readonly frame: FrameDriver;
  readonly backlog: Backlog;
  /** With the edits that wait in the backlog too. */
  readonly edited: EditedEffect;
  private givenWorld: World;
  private readonly shared: EffectState;

  constructor(
    effect: Effect,
    private readonly options: SimulationOptions = {},
  ) {
    this.givenWorld = options.world ? checkWorld(options.world) : emptyWorld;
    this.edited = new EditedEffect(effect, options);
    const shared = (this.shared = new EffectState(
      effect,
      this.plan,
      this.givenWorld,
      options,
      () => {
        this.finish.reset();
        this.frame.forgetSleep();
      },
      (systems) => this.finish.awaitStops(systems),
    ));
    this.backlog = new Backlog(shared.timeline, options);
    this.bounds = new EffectBounds(shared);
    this.adjuster = new Adjuster(shared.timeline, () => this.frame.finishDozing());
    this.finish = new FinishWatcher(shared, this.backlog);
    this.listeners = new EventListeners(shared, () => this.frame.finishDozing());
    this.frame = new FrameDriver(shared, this.finish, this.backlog);
    shared.forget();
    this.awaitKernels();
  }

  get effect(): Effect {
    return this.edited.effect;
  }
  get plan(): EffectPlan {
    return this.edited.plan;
  }
  /** Depth first. Some edits make a new list. */
  get systems(): readonly SystemSimulation[] {
    return this.shared.group.systems;
  }
  get meshes(): EffectMeshes {
    return this.shared.meshes;
  }
  get notices(): readonly string[] {
    return this.plan.notices;
  }
  get steps(): number {
    this.frame.finishDozing();
    return this.shared.steps;
  }
  get time(): number {
    return this.steps * this.edited.given.step;
  }
  get hasBegun(): boolean {
    return this.shared.timeline.begun;
  }
  get playing(): boolean {
    const { begun, paused } = this.shared.timeline;
    return (this.finish.isActive || (begun && this.backlog.isBehind)) && !paused;
  }
  /** GPU systems count as of a frame or two ago. */
  get alive(): number {
    this.frame.finishDozing();
    return this.systems.reduce((sum, system) => sum + system.particles.status.count, 0);
  }

  /** Resumes if paused; otherwise starts every system's clock again, leaving living particles be. */
  play(): void {
    const { timeline } = this.shared;
    const wasPaused = timeline.paused;
    timeline.paused = false;
    if (wasPaused && this.playing) return;
    this.begin();
    this.awake(() => this.start());
  }

  pause(): void {
    this.awake(() => {});
    this.shared.timeline.paused = true;
  }

  /** Ends emission, holds the meshes as they are, and lets the particles finish. */
  stop(): void {
    this.shared.timeline.paused = false;
    this.perform(() => {
      for (const system of this.systems) system.stop();
      this.meshes.running = false;
      this.shared.signals?.stop();
      if (this.shared.stopStep < 0) this.shared.stopStep = this.shared.steps;
    });
  }

  /** Starts the systems that wait for it, and stops those that end on it. */
  signal(name: string): void {
    const { given, plan } = this.edited;
    const names = signalCode.loaded?.namesIn(given, plan) ?? [];
    // A write that waits for its code may bring the signal.
    if (!names.includes(name) && !this.edited.held)
      throw new EffectError(`The effect "${given.name}" has no signal "${name}". It has ${quoted(names)}.`);
    this.begin();
    this.awake(() => signalCode.loaded?.sendFromGame(this.shared, this.finish, name));
  }

  clear(): void {
    this.perform(() => this.systems.forEach((system) => system.clear()));
  }

  /** Plays from time 0 with nothing alive and nothing recorded. */
  restart(): void {
    this.shared.timeline.paused = false;
    this.begin();
    this.inTurn(() => this.startAfresh());
  }

  /** Replays to a time, and stays paused or playing as it was. */
  seek(seconds: number): void {
    const { step } = this.edited.given;
    checkSeconds(seconds, step, 'time');
    const { shared, backlog } = this;
    this.begin();
    this.inTurn(() => {
      this.frame.forgetSleep();
      this.listeners.connect(false);
      if (!shared.timeline.canReplay) this.startAfresh();
      shared.seek(stepsIn(seconds, step), () => backlog.finishWarming());
      this.frame.timer?.reset();
      this.listeners.connect(true);
      this.finish.flush();
    });
  }

  /** Sets the systems' clocks forward at almost no cost, with nothing born and nothing aged. */
  skip(seconds: number): void {
    checkSeconds(seconds, this.edited.given.step, 'seconds');
    const steps = stepsIn(seconds, this.edited.given.step);
    this.inTurn(() => this.shared.timeline.perform(() => this.shared.skip(steps)));
  }

  /** Feeds in a frame's time, and runs the steps that it completes. */
  advance(seconds: number): void {
    checkSeconds(seconds, this.edited.given.step, 'seconds');
    this.frame.locate();
    this.frame.advance(seconds);
  }

  teleport(): void {
    this.inTurn(() => this.shared.teleport());
  }

  /** The effect's, ready for a change. Throws if it has none, and so none of this name. */
  parametersWith(name: string): LiveParameters {
    const { parameters } = this.shared.timeline;
    if (!parameters) throw noParameters(this.edited.given, name);
    this.frame.finishDozing();
    return parameters;
  }

  /** Throws a `FieldError`, and then changes nothing. */
  setParameter(name: string, value: unknown): void {
    this.parametersWith(name).set(name, value);
  }

  /** Replaces the lists that are given. What has moved gets there over the next frame. */
  setWorld(lists: WorldInput): void {
    this.givenWorld = checkWorld({ ...this.givenWorld, ...lists });
    this.renewWorld();
  }

  /** Call it when its own world or the scene's has changed. */
  renewWorld(): void {
    const world = this.givenWorld;
    // A later write may switch on a module that meets them, and their paths until then count too.
    this.inTurn(
      () => {
        this.shared.setWorld(world);
        if (this.shared.surroundings.world.heightField) this.awaitKernels();
      },
      pathCode.loaded ? undefined : [arrivalOf([pathCode])],
    );
  }

  emit(systemIndex: number, params: EmitParams, count: number): void {
    const { shared } = this;
    const given = checkEmit(params, count);
    const checked = this.options.rightHanded ? mirrorEmit(given) : given;
    const awaited = hasWideOverrides(given)
      ? [compilationOf(this.plan.systems[systemIndex].with('wideOverrides'))]
      : undefined;
    this.begin();
    this.inTurn(() => {
      this.frame.wake();
      if (!this.finish.isActive) shared.teleport();
      const at = shared.timeline.keep();
      this.finish.activate(() => {
        shared.past.noteEmit(checked);
        shared.past.noteMove(shared.timeline.stepped, at);
        shared.group.emit(systemIndex, checked, count, at);
      });
    }, awaited);
  }

  /** Fires a `manual` entry of a system's Sub Emitters, from one particle or from all. */
  triggerSubEmitter(systemIndex: number, entry: number, particleId?: number): void {
    const { shared } = this;
    if (this.edited.systemAt(systemIndex).subEmitters.subEmitters[entry]?.type !== 'manual')
      throw new FieldError(['subEmitters', 'subEmitters', entry], 'is not a sub-emitter of type manual.');
    this.begin();
    this.inTurn(() =>
      this.finish.activate(() => shared.group.fireManual(systemIndex, entry, particleId, shared.timeline.stepped)),
    );
  }

  /** Applies edits while playing. It starts again from 0 only if the systems, a back end, the seed or the step change. */
  update(effect: Effect): void {
    const { given } = this.edited;
    this.edited.replace(effect);
    this.takeEdit(effect.seed === given.seed && effect.step === given.step);
  }

  /**
   * Likewise for one checked value. Throws a `FieldError` if the effect would pass a limit. A write that needs code
   * waits for it in the backlog, with all that follows, and is dropped if the code cannot be had.
   */
  write(index: number, module: ModuleName, name: string, value: unknown): void {
    if (!writeCode.loaded?.writeInPlace(this.edited, this.frame, this.backlog, index, module, name, value))
      this.updateSystem(index, (system) => withValue(system, module, withValue(system[module], name, value)));
  }

  /** A write that makes a new plan. */
  private updateSystem(index: number, edit: (system: System) => System): void {
    const { edited } = this;
    const { code = [], warn } = this.options;
    // Writes are only slower without it.
    writeCodeAsked ??= writeCode.load().catch(() => {});
    const system = edit(edited.systemAt(index));
    const missing = missingCode(code, system);
    if (missing.length === 0 && !edited.held) return this.takeSystem(index, system);
    edited.hold(index, system);
    const arrival = arrivalOf(missing);
    this.inTurn(() => {
      edited.release();
      const next = edit(edited.plan.all[index].system);
      try {
        if (missingCode(code, next).length > 0) throw new Error(arrival.failure);
        // Only now can an expression be checked.
        this.takeSystem(index, next);
      } catch (error) {
        warn?.(`A write to "${next.name}" has been undone. ${(error as Error).message}`);
      }
    }, [arrival]);
  }

  /** After a lost device. An effect that was all on the CPU goes on as it was, and any other is replayed. */
  takeDevice(device: GPUDevice | undefined): void {
    const { shared, edited } = this;
    if (!edited.takeDevice(device)) return;
    const { given, plan } = edited;
    const take = (): void => shared.take(given, plan);
    this.inTurn(
      () => (shared.group.fits(plan) ? take() : replayCode.code.replayLost(this, take, () => this.start())),
      plan.systems.map(compilationOf),
    );
  }

  /** Goes back to an effect as if it had never played, but keeps its buffers if the systems allow. */
  revert(effect: Effect): void {
    const { shared } = this;
    this.backlog.clear();
    if (this.edited.replace(effect) || shared.group.plan !== this.plan) shared.take(effect, this.plan);
    shared.surroundings.gameSurfaces?.forEach((_, system) => shared.emitFrom(system, undefined));
    shared.world = this.givenWorld = emptyWorld;
    shared.timeline.paused = false;
    shared.timeline.parameters?.revert();
    this.listeners.clear();
    if (shared.timeline.hasPlayed || shared.timeline.world) shared.forget();
  }

  /** After `revert`: plays with these checked values. */
  spawn(seed: number, adjustments: Adjustments, world?: World): void {
    this.shared.reseed(seed);
    if (world) this.shared.setWorld((this.givenWorld = world));
    this.adjuster.apply(adjustments);
    this.begin();
    this.start();
    if (this.shared.surroundings.world.heightField) this.awaitKernels();
  }

  /** Every particle, depth first by system. This waits for the GPU, so it is for tools and not for frames. */
  async read(detail: Detail = 'particles'): Promise<SystemState[]> {
    let read: Promise<SystemState[]> | undefined;
    const readNow = (): unknown =>
      (read ??= readCode.loaded?.readSystems(this.systems, detail, this.options.rightHanded));
    this.awake(readNow, [arrivalOf([readCode])]);
    await this.backlog.whenDone();
    // Its turn has not come if the instance has gone meanwhile, or the code could not be had.
    await loadAll([readCode]);
    readNow();
    return read!;
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    this.shared.group.submit();
  }

  dispose(): void {
    this.backlog.clear();
    this.shared.timeline.begun = false;
    this.finish.reset();
    this.edited.replace(this.edited.given, EffectPlan.none);
    this.shared.take(this.edited.given, EffectPlan.none, false);
  }

  private begin(): void {
    if (this.shared.timeline.begun) return;
    this.shared.timeline.begun = true;
    this.options.onBegun?.();
  }

  private inTurn(action: () => void, awaited?: readonly Awaited[]): void {
    this.frame.finishDozing();
    this.backlog.inTurn(action, awaited);
  }

  /** Those of its systems as they are, which a height field changes. */
  private awaitKernels(): void {
    if (this.plan.usesGpu)
      this.inTurn(
        () => {},
        this.systems.map(({ plan }) => compilationOf(plan)),
      );
  }

  private awake(action: () => void, awaited?: readonly Awaited[]): void {
    this.inTurn(() => (this.frame.wake(), action()), awaited);
  }

  private perform(action: () => void): void {
    this.awake(() => this.shared.timeline.perform(action));
  }

  private startAfresh(): void {
    this.frame.timer?.reset();
    this.shared.forget();
    this.start();
  }

  private start(): void {
    const { shared } = this;
    const { timeline } = shared;
    shared.teleport();
    this.finish.activate(() => {
      const { group, past, effect } = shared;
      const { stepped } = timeline;
      shared.meshes.rewind(true);
      shared.startStep = shared.steps;
      shared.stopStep = -1;
      if (group.plan.prewarms && group.systems.some(prewarms)) {
        this.bounds.allowance = stepped.allowance = this.options.admit?.(this.bounds.peakAt(stepped)) ?? 1;
        timeline.stepped = stepped;
        group.setFlow(effect, stepped, past);
      }
      const prewarm = group.start(stepped, this.steps, shared.signals?.play());
      this.finish.notePlay();
      shared.signals?.sendAutomatic();
      this.backlog.warm(prewarm);
    });
  }

  private takeSystem(index: number, system: System): void {
    this.edited.replaceSystem(index, system);
    this.takeEdit(true);
  }

  private takeEdit(keepsParticles: boolean): void {
    const { shared, plan } = this;
    const { given } = this.edited;
    const awaited = plan.usesGpu
      ? plan.systems.map((system, i) => compilationOf(system.like(this.systems[i]?.plan ?? system)))
      : undefined;
    this.inTurn(() => {
      const { group, timeline } = shared;
      const { hasPlayed } = timeline;
      shared.take(given, plan, keepsParticles);
      this.frame.timer?.reset();
      if (shared.group === group) return void (timeline.isEdited = true);
      this.listeners.connect(true);
      shared.forget();
      if (hasPlayed) this.start();
    }, awaited);
  }
}
