import type { Cue } from '../format/signal-fields';
import { shown } from './adjustments';
import type { Backlog } from './backlog';
import { stepsIn } from './clock';
import { fadeAt } from './detail';
import type { EffectState } from './effect-state';
import type { FinishWatcher } from './finish-watcher';
import { instanceRows } from './rows';
import { hasTimetable } from './signal-code';
import { type Stepped, stepTogether } from './step-together';
import type { SystemSimulation } from './system-simulation';
import type { Timeline } from './timeline';

/** Particles that last longer than this are caught up with only so far. */
export const longestCatchUpSeconds = 30;

/** Only if its turn keeps moving. */
const mostFramesDozed = 16;

const loopsOn = ({ emitting, plan }: SystemSimulation): boolean => emitting && plan.schedule.loop;
const isHeard = ({ events, router }: SystemSimulation): boolean => !!events && !!router.listener;
const isEmitting = ({ emitting }: SystemSimulation): boolean => emitting;

/** What a frame does to an effect: `locate`, then `advance` or `sleep`, and then `prepareToDraw` if it is seen. */
export class FrameDriver implements Stepped {
  readonly timeline: Timeline;
  /** Is given each frame's steps to run. */
  timer: { measure(advance: () => void): void; reset(): void } | undefined = undefined;
  onCue: ((cue: Cue) => void) | undefined = undefined;
  /** The seconds that it has slept through, if it is asleep. */
  private owed: number | undefined = undefined;
  private hasStepped = false;
  /** So many frames' steps are due and have been put off. */
  private framesDozed = 0;
  private alone: readonly Stepped[] | undefined = undefined;

  constructor(
    readonly state: EffectState,
    private readonly finish: FinishWatcher,
    private readonly backlog: Backlog,
  ) {
    this.timeline = state.timeline;
  }

  /** How many of its seconds pass in each of the scene's. */
  get pace(): number {
    return this.timeline.paused ? 0 : this.speed;
  }

  /** Multiplies alpha, and is 0 beyond the cull distance. */
  get fade(): number {
    return fadeAt(this.state.effect, this.timeline.now.distance);
  }

  /** Finds where it stands now, for its steps, its bounds and its drawing. */
  locate(): void {
    this.timeline.locate();
  }

  /** Runs the steps that a frame's time completes. */
  advance(seconds: number): void {
    if (this.begin(seconds)) this.stepAlone();
  }

  /** The first half of `advance`. If it returns `true`, the caller gives it to `stepTogether`. */
  begin(seconds: number): boolean {
    const { timeline } = this;
    const { speed } = this;
    if (timeline.paused || !timeline.begun) return false;
    if (this.backlog.mustWait) this.backlog.addFrame(this.runAwake, seconds, speed);
    else if (this.timer) this.runAwake(seconds, speed);
    else return (this.wake(), this.feed(seconds, speed));
    return false;
  }

  /**
   * After `begin`, for an instance that no camera sees: puts its steps off until its turn, if nothing could tell, and says
   * whether it has seen to them. Several steps in one go find their particles in the cache, and give the same states.
   */
  doze(isItsTurn: boolean): boolean {
    if (!this.timeline.isSteady || !this.mayDoze) return false;
    if (++this.framesDozed === mostFramesDozed || isItsTurn) this.finishDozing();
    return true;
  }

  /** Call it before anything reads or changes the state. */
  finishDozing(): void {
    if (this.framesDozed === 0) return;
    this.framesDozed = 0;
    if (this.timeline.isSteady) this.state.stepSteadily();
    else this.stepAlone();
  }

  /** See `prefetched`. */
  prefetch(): number {
    return (this.state.hasMeshes ? 1 : 0) | (this.finish.isActive ? 1 : 0) | (this.backlog.isWarming ? 1 : 0);
  }

  afterStep(): void {
    this.framesDozed = 0;
    this.hasStepped = true;
    this.timeline.replayActions();
    this.state.signals?.report(this.onCue);
    this.finish.check();
  }

  afterFrame(): void {
    this.timeline.endFrame();
    if (!this.hasStepped) return;
    this.hasStepped = false;
    this.finish.flush();
  }

  /** Lets time pass with no steps, for `wake` to make up. */
  sleep(seconds: number): void {
    if (this.timeline.paused) return;
    if (this.backlog.mustWait) this.backlog.addFrame(this.runAsleep, seconds, this.speed);
    else this.owe(seconds * this.speed);
  }

  wake(): void {
    const { owed, state, timeline } = this;
    if (owed === undefined) return;
    this.owed = undefined;
    timeline.locate();
    if (timeline.now.place !== timeline.stepped.place) state.teleport();
    timeline.world?.settle();
    this.run(owed, 1);
  }

  /** For when a camera sees it again. */
  wakeInTurn(): void {
    this.backlog.inTurn(() => this.wake());
  }

  /** Wakes with nothing made up. */
  forgetSleep(): void {
    this.framesDozed = 0;
    this.owed = undefined;
  }

  /** Call it once a frame, before its systems are drawn. `opacity` multiplies their alpha. */
  prepareToDraw(opacity = 1): void {
    instanceRows.numbers[this.timeline.row + shown.fade] = this.timeline.measuresDistance
      ? opacity * this.fade
      : opacity;
  }

  /** It will not finish, and the game listens for nothing else. What would change that ends the dozing first. */
  private get mayDoze(): boolean {
    const { state } = this;
    if (this.framesDozed > 0) return true;
    return (
      !state.hasMeshes &&
      !hasTimetable(state.effect) &&
      !state.group.plan.usesGpu &&
      !this.finish.awaitsStops &&
      state.systems.some(loopsOn) &&
      !state.systems.some(isHeard)
    );
  }

  private get speed(): number {
    return instanceRows.numbers[this.timeline.row + shown.speed];
  }

  private feed(seconds: number, speed: number): boolean {
    const { timeline } = this;
    if (timeline.hasPlayed) timeline.beginFrame(seconds, speed);
    return timeline.hasPlayed;
  }

  private stepAlone(): void {
    stepTogether((this.alone ??= [this]), 1);
  }

  private run(seconds: number, speed: number): void {
    if (!this.feed(seconds, speed)) return;
    if (this.timer) this.timer.measure(() => this.stepAlone());
    else this.stepAlone();
  }

  private readonly runAwake = (seconds: number, speed: number): void => (this.wake(), this.run(seconds, speed));
  private readonly runAsleep = (seconds: number, speed: number): void => this.owe(seconds * speed);

  /** Only as much is kept as could leave a particle. */
  private owe(seconds: number): void {
    const { effect, timeline, systems, past, signals } = this.state;
    if (!this.finish.isActive) return;
    const { memory } = past.forecast;
    this.owed = (this.owed ?? 0) + seconds;
    // A cue comes on time, whether or not the effect is seen.
    if (signals?.isDueWithin(this.owed)) return this.wake();
    const forgotten = stepsIn(this.owed - Math.min(memory, longestCatchUpSeconds), effect.step);
    if (forgotten <= 0) return;
    for (const system of systems) system.skip(forgotten);
    timeline.steps += forgotten;
    this.owed = Math.max(this.owed - forgotten * effect.step, 0);
    // All is over by now, and the game is waiting to hear so.
    if (!systems.some(isEmitting) && memory <= longestCatchUpSeconds) this.wake();
  }
}
