import { record, shapeOf } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import type { Effect } from '../format/effect';
import { type World, worldFields, type WorldInput } from '../stack/world';
import { Adjuster } from './adjuster';
import type { Adjustments } from './adjustments';
import { checkSeconds, stepsIn } from './clock';
import { EffectBounds } from './effect-bounds';
import type { EffectMeshes } from './effect-meshes';
import { EffectState, type StateOptions } from './effect-state';
import { checkEmit, type EmitParams } from './emit-params';
import { EventListeners } from './event-listeners';
import { FinishWatcher } from './finish-watcher';
import { FrameDriver } from './frame-driver';
import { mirrorEmit, mirrorState } from './handedness';
import { type Placement, type PlacementOptions, placeSystems } from './placement';
import { prewarms } from './prewarm';
import { readSystem } from './read-system';
import type { Detail, SystemState } from './results';
import { StepInputs } from './step-inputs';
import type { SystemSimulation } from './system-simulation';

export interface SimulationOptions extends PlacementOptions, StateOptions {
  readonly world?: WorldInput;
  /** Gives the share of a need that a budget allows, for a prewarm, which cannot wait for the next frame's. */
  readonly admit?: (need: number) => number;
}

export const worldSchema = record(shapeOf(worldFields));

const checkWorld = (lists: WorldInput): World => validate(worldSchema, lists, ['world']);
const emptyWorld = checkWorld({});

/** Plays an effect without drawing it. It has the controls, and each of its parts has one other job. */
export class EffectSimulation {
  readonly bounds: EffectBounds;
  readonly adjuster: Adjuster;
  readonly finish: FinishWatcher;
  readonly listeners: EventListeners;
  readonly frame: FrameDriver;
  private readonly shared: EffectState;

  constructor(
    effect: Effect,
    private readonly options: SimulationOptions = {},
  ) {
    const shared = (this.shared = new EffectState(effect, checkWorld(options.world ?? {}), options, {
      afterLiveStep: () => this.finish.check(),
      rewind: () => {
        this.finish.reset();
        this.frame.forgetSleep();
      },
    }));
    this.bounds = new EffectBounds(shared);
    this.adjuster = new Adjuster(shared);
    this.finish = new FinishWatcher(shared);
    this.listeners = new EventListeners(shared);
    this.frame = new FrameDriver(shared, this.adjuster, this.finish);
    this.replaceSystems(placeSystems(effect, options));
  }

  get effect(): Effect {
    return this.shared.effect;
  }
  /** Depth first. Some edits make a new list. */
  get systems(): readonly SystemSimulation[] {
    return this.shared.group.systems;
  }
  get meshes(): EffectMeshes {
    return this.shared.meshes;
  }
  get notices(): readonly string[] {
    return this.systems.flatMap(({ placement }) => placement.notice ?? []);
  }
  get steps(): number {
    return this.shared.steps;
  }
  get time(): number {
    return this.steps * this.effect.step;
  }
  get playing(): boolean {
    return this.finish.isActive && !this.shared.timeline.paused;
  }
  /** GPU systems count as of a frame or two ago. */
  get alive(): number {
    return this.systems.reduce((sum, system) => sum + system.particles.status.count, 0);
  }

  /** Resumes if paused; otherwise starts every system's clock again, leaving living particles be. */
  play(): void {
    const { shared } = this;
    const { timeline } = shared;
    this.frame.wake();
    const resumes = timeline.paused && this.finish.isActive;
    timeline.paused = false;
    if (resumes) return;
    shared.teleport();
    this.finish.activate(() => {
      shared.meshes.rewind(true);
      if (this.systems.some(prewarms)) this.readyForPrewarm();
      shared.past.noteMove(timeline.stepped, timeline.stepped);
      shared.group.start(timeline.stepped, this.steps);
      this.finish.notePlay();
    });
  }

  pause(): void {
    this.frame.wake();
    this.shared.timeline.paused = true;
  }

  /** Ends emission, holds the meshes as they are, and lets the particles finish. */
  stop(): void {
    this.frame.wake();
    this.shared.timeline.paused = false;
    this.shared.timeline.perform(() => {
      for (const system of this.systems) system.stop();
      this.meshes.running = false;
    });
  }

  clear(): void {
    this.frame.wake();
    this.shared.timeline.perform(() => this.systems.forEach((system) => system.clear()));
  }

  /** Plays from time 0 with nothing alive and nothing recorded. */
  restart(): void {
    this.frame.timer?.reset();
    this.shared.forget();
    this.shared.timeline.paused = false;
    this.play();
  }

  /** Replays to a time, and stays paused or playing as it was. */
  seek(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'time');
    const { timeline } = this.shared;
    const { paused, canReplay } = timeline;
    this.frame.forgetSleep();
    this.listeners.connect(false);
    if (!canReplay) this.restart();
    timeline.paused = paused;
    timeline.seek(stepsIn(seconds, this.effect.step));
    this.frame.timer?.reset();
    this.listeners.connect(true);
    this.finish.flush();
  }

  /** Sets the systems' clocks forward at almost no cost, with nothing born and nothing aged. */
  skip(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'seconds');
    const steps = stepsIn(seconds, this.effect.step);
    this.shared.timeline.perform(() => {
      this.meshes.advance(steps);
      for (const system of this.systems) system.skip(steps);
    });
  }

  /** Feeds in a frame's time, and runs the steps that it completes. */
  advance(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'seconds');
    this.frame.locate();
    this.frame.advance(seconds);
  }

  teleport(): void {
    this.shared.teleport();
  }

  /** Replaces the lists that are given. What has moved gets there over the next frame. */
  setWorld(lists: WorldInput): void {
    this.shared.setWorld(checkWorld({ ...this.shared.world, ...lists }));
  }

  emit(systemIndex: number, params: EmitParams, count: number): void {
    const { shared } = this;
    const given = checkEmit(params, count);
    const checked = this.options.rightHanded ? mirrorEmit(given) : given;
    this.frame.wake();
    const at = new StepInputs().copy(shared.timeline.locate());
    if (!this.finish.isActive) shared.teleport();
    this.finish.activate(() => {
      shared.past.noteEmit(checked);
      shared.past.noteMove(shared.timeline.stepped, at);
      shared.group.emit(systemIndex, checked, count, at);
    });
  }

  /** Fires a `manual` entry of a system's Sub Emitters, from one particle or from all. */
  triggerSubEmitter(systemIndex: number, entry: number, particleId?: number): void {
    const { shared } = this;
    if (this.systems[systemIndex].system.subEmitters.subEmitters[entry]?.type !== 'manual')
      throw new FieldError(['subEmitters', 'subEmitters', entry], 'is not a sub-emitter of type manual.');
    this.finish.activate(() => shared.group.fireManual(systemIndex, entry, particleId, shared.timeline.stepped));
  }

  /** Applies edits while playing. It starts again from 0 only if the systems, a back end, the seed or the step change. */
  update(effect: Effect): void {
    const { group, past, timeline, effect: before } = this.shared;
    const { begun, paused } = timeline;
    const { memory } = past.forecast;
    const placements = placeSystems(effect, this.options);
    this.shared.takeEffect(effect);
    this.frame.timer?.reset();
    // The living have some values from before the edit and some from after it.
    if (effect.systems !== before.systems) past.doubt(Math.max(memory, past.forecast.memory));
    if (effect.seed === before.seed && effect.step === before.step && group.fits(placements)) {
      group.configure(placements);
      timeline.isEdited = true;
      return;
    }
    this.replaceSystems(placements);
    if (begun) this.play();
    timeline.paused = paused;
  }

  /** Plays like a new simulation with these checked values, but keeps its kernels and buffers if the systems allow. */
  reuse(effect: Effect, adjustments: Adjustments, world = emptyWorld): void {
    const { shared } = this;
    const placements = placeSystems(effect, this.options);
    shared.takeEffect(effect);
    shared.world = world;
    if (shared.group.fits(placements)) shared.group.configure(placements);
    else shared.replaceSystems(placements);
    this.listeners.clear();
    this.adjuster.apply(adjustments);
    this.restart();
  }

  /** Every particle, depth first by system. This waits for the GPU, so it is for tools and not for frames. */
  async read(detail: Detail = 'particles'): Promise<SystemState[]> {
    this.frame.wake();
    const { stepped } = this.shared.timeline;
    const states = await Promise.all(this.systems.map((system) => readSystem(system, stepped, detail)));
    return this.options.rightHanded ? states.map(mirrorState) : states;
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    this.shared.group.submit();
  }

  dispose(): void {
    this.replaceSystems([]);
  }

  private replaceSystems(placements: readonly Placement[]): void {
    this.shared.replaceSystems(placements);
    this.listeners.connect(true);
    this.adjuster.apply();
    this.shared.forget();
  }

  private readyForPrewarm(): void {
    const { group, past, timeline } = this.shared;
    const { stepped } = timeline;
    this.bounds.allowance = stepped.allowance = this.options.admit?.(this.bounds.peakAt(stepped)) ?? 1;
    group.setFlow(this.effect, stepped, past);
  }
}
