import type { Effect } from '../prefab/effect';
import { checkSeconds, Clock, stepsIn } from './clock';
import { checkEmit, type EmitParams } from './emit-params';
import { type Placement, type PlacementOptions, placeSystems } from './placement';
import { Pose } from './pose';
import { Recording } from './recording';
import { StepTimer } from './step-timer';
import { type Detail, type SystemState, SystemSimulation } from './system-simulation';

export interface SimulationOptions extends PlacementOptions {
  /** Keep every call and move by step, so that `seek` replays them. */
  readonly record?: boolean;
  /** Writes where the effect stands now. Steps within a frame take their poses from the path to it. */
  readonly locate?: (pose: Pose) => void;
  /** Measure `stepMilliseconds`. */
  readonly timed?: boolean;
}

export interface Finish {
  /** The step in which the last particle died, counted from the play. */
  readonly step: number;
}

/** Status reads that may be on their way back from the GPU at once. */
const mostRefreshes = 3;

/** Plays an effect without drawing it: one clock, and the systems on their back ends. */
export class EffectSimulation {
  systems: readonly SystemSimulation[] = [];
  notices: readonly string[] = [];
  /** Called once for each play, when emission is over and every particle is dead. */
  onFinished?: (finish: Finish) => void;
  private readonly timer?: StepTimer;
  private clock!: Clock;
  private frameSeconds = 0;
  private recording?: Recording;
  private readonly pose = new Pose();
  private readonly framePose = new Pose();
  private readonly stepPose = new Pose();
  private readonly nextPose = new Pose();
  private paused = false;
  /** The clock waits for the first `play` or `emit`. */
  private begun = false;
  private active = false;
  private playStep = 0;
  /** Whether the state differs from what replaying to this step would give. */
  private edited = false;
  private emitsUnsent = 0;
  private refreshes = 0;
  private refreshWanted = false;

  constructor(
    public effect: Effect,
    private readonly options: SimulationOptions = {},
  ) {
    if (options.timed) this.timer = new StepTimer(this);
    this.rebuild(placeSystems(effect, options));
  }

  get steps(): number {
    return this.clock.steps;
  }
  get time(): number {
    return this.clock.steps * this.clock.stepSeconds;
  }
  get playing(): boolean {
    return this.active && !this.paused;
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
    const resumes = this.paused && this.active;
    this.paused = false;
    if (resumes) return;
    this.teleport();
    this.perform(() => {
      this.active = true;
      this.playStep = this.steps;
      for (const system of this.systems) system.start();
    });
  }

  pause(): void {
    this.paused = true;
  }

  /** Ends emission and lets the particles finish. */
  stop(): void {
    this.paused = false;
    if (this.begun) this.perform(() => this.systems.forEach(({ scheduler }) => (scheduler.emitting = false)));
  }

  clear(): void {
    if (this.begun) this.perform(() => this.systems.forEach(({ particles }) => particles.clear()));
  }

  /** Takes the effect to where it now stands with no path between, so nothing is born on the way. */
  teleport(): void {
    const pose = new Pose().copy(this.locate());
    this.framePose.copy(pose);
    this.perform(() => this.stepPose.copy(pose), this.begun);
  }

  emit(systemIndex: number, params: EmitParams, count: number): void {
    const checked = checkEmit(params, count);
    const pose = new Pose().copy(this.locate());
    if (!this.active) this.teleport();
    this.perform(() => {
      if (!this.active) this.playStep = this.steps;
      this.active = true;
      this.systems[systemIndex].emit(checked, count, pose);
    });
    // Once for all the calls of a frame.
    if (this.emitsUnsent++ === 0) queueMicrotask(() => this.emitsUnsent > 0 && this.settle());
  }

  /** Plays from time 0 with nothing alive and nothing recorded. */
  restart(): void {
    this.forget();
    this.paused = false;
    this.play();
  }

  /** Replays to a time, and stays paused or playing as it was. */
  seek(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'time');
    const target = stepsIn(seconds, this.effect.step);
    const { paused, recording } = this;
    if (!recording || !this.begun) this.restart();
    else if (target < this.steps || this.edited) {
      this.rewind();
      recording.replayActions(0);
    }
    this.paused = paused;
    while (this.steps < target) this.step(this.recording?.moveOf(this.steps) ?? this.stepPose);
    this.clock.dropRemainder();
    this.framePose.copy(this.stepPose);
    this.settle();
  }

  /** Feeds in a frame's time, and runs the steps that it completes. */
  advance(seconds: number): void {
    checkSeconds(seconds, this.effect.step, 'seconds');
    if (this.paused || !this.begun) return;
    this.clock.feed(seconds);
    this.frameSeconds = seconds;
    this.locate();
    if (this.clock.stepDue) {
      if (this.timer) this.timer.measure(() => this.runDueSteps());
      else this.runDueSteps();
      this.settle();
    }
    this.framePose.copy(this.pose);
  }

  /** Applies edits while playing. It starts again from 0 only if the systems, a back end, the seed or the step change. */
  update(effect: Effect): void {
    const placements = placeSystems(effect, this.options);
    const keepsState =
      effect.seed === this.effect.seed &&
      effect.step === this.effect.step &&
      placements.length === this.systems.length &&
      placements.every(({ backend }, i) => backend === this.systems[i].backend);
    this.effect = effect;
    if (!keepsState) return this.rebuild(placements);
    this.notices = placements.flatMap(({ notice }) => notice ?? []);
    placements.forEach(({ placed, key }, i) => this.systems[i].configure(placed, key));
    this.edited = true;
  }

  fillDrawRecords(): void {
    const pose = this.locate();
    for (const system of this.systems) system.fillDrawRecords(pose, this.clock.lag);
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    for (const { executor } of this.systems) executor.submit();
  }

  /** Every particle, depth first by system. This waits for the GPU, so it is for tools and not for frames. */
  read(detail: Detail = 'particles'): Promise<SystemState[]> {
    return Promise.all(this.systems.map((system) => system.read(this.stepPose, detail)));
  }

  dispose(): void {
    for (const system of this.systems) system.dispose();
    this.submit();
    this.systems = [];
    this.active = this.begun = false;
  }

  private locate(): Pose {
    this.options.locate?.(this.pose);
    return this.pose;
  }

  private rebuild(placements: readonly Placement[]): void {
    const { begun, paused } = this;
    this.dispose();
    this.systems = placements.map((placement) => new SystemSimulation(placement.placed, placement));
    this.notices = placements.flatMap(({ notice }) => notice ?? []);
    this.forget();
    if (begun) this.play();
    this.paused = paused;
  }

  private rewind(): void {
    this.clock = new Clock(this.effect.step);
    this.active = this.edited = false;
    for (const system of this.systems) system.reset();
  }

  private forget(): void {
    this.rewind();
    this.begun = false;
    this.recording = this.options.record ? new Recording() : undefined;
  }

  private perform(action: () => void, begins = true): void {
    this.begun ||= begins;
    this.recording?.addAction(this.steps, action);
    action();
  }

  private runDueSteps(): void {
    while (this.clock.stepDue && !this.paused) {
      const share = 1 - this.clock.takeStep() / this.frameSeconds;
      this.nextPose.blend(this.framePose, this.pose, share > 0 ? Math.min(share, 1) : 0);
      this.recording?.setMove(this.steps, this.stepPose, this.nextPose);
      this.step(this.nextPose);
      this.reportFinish();
    }
  }

  private step(to: Pose): void {
    const stamp = ++this.clock.steps;
    for (const system of this.systems) system.step(this.stepPose, to, stamp);
    this.stepPose.copy(to);
    this.recording?.replayActions(stamp);
  }

  /** Sends off the queued work, and asks the GPU for its counts without waiting for them. */
  private settle(): void {
    this.emitsUnsent = 0;
    this.refreshWanted = this.refreshes >= mostRefreshes;
    if (!this.refreshWanted && this.systems.some(needsRefresh)) {
      this.refreshes++;
      // A read fails only on a lost device, and the owner of the device hears of that.
      void Promise.allSettled(this.systems.filter(needsRefresh).map(({ particles }) => particles.refresh())).then(
        () => {
          this.refreshes--;
          if (this.refreshWanted) this.settle();
          this.reportFinish();
        },
      );
    }
    this.submit();
    this.reportFinish();
  }

  private reportFinish(): void {
    if (!this.active || !this.systems.every(isFinished)) return;
    this.active = false;
    const lastDeath = Math.max(this.playStep, ...this.systems.map(({ particles }) => particles.status.lastLoss));
    this.onFinished?.({ step: lastDeath - this.playStep });
  }
}

const isFinished = (system: SystemSimulation): boolean => system.finished;
const needsRefresh = ({ backend, particles }: SystemSimulation): boolean => backend === 'gpu' && particles.bound > 0;
