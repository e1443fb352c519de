import type { Adjuster } from './adjuster';
import type { Backlog } from './backlog';
import { stepsIn } from './clock';
import { fadeAt } from './detail';
import type { EffectState } from './effect-state';
import type { FinishWatcher } from './finish-watcher';
import { type Stepped, stepTogether } from './step-together';
import type { SystemSimulation } from './system-simulation';

/** Particles that last longer than this are caught up with only so far. */
const longestCatchUpSeconds = 30;

const isEmitting = ({ scheduler }: SystemSimulation): boolean => scheduler.emitting;

/** What a frame does to an effect: `locate`, then `advance` or `sleep`, and then `prepareToDraw` if it is seen. */
export class FrameDriver implements Stepped {
  /** Is given each frame's steps to run. */
  timer: { measure(advance: () => void): void; reset(): void } | undefined = undefined;
  /** The seconds that it has slept through, if it is asleep. */
  private owed: number | undefined = undefined;
  private hasStepped = false;

  constructor(
    readonly state: EffectState,
    private readonly adjuster: Adjuster,
    private readonly finish: FinishWatcher,
    private readonly backlog: Backlog,
  ) {}

  /** How many of its seconds pass in each of the scene's. */
  get pace(): number {
    return this.state.timeline.paused ? 0 : this.adjuster.values.speed;
  }

  /** The meshes' time as it is drawn, which lies between two steps as the particles' does. */
  get drawnMeshSeconds(): number {
    const { meshes, timeline, effect } = this.state;
    return Math.max(0, meshes.steps - (meshes.running ? timeline.clock.lag : 0)) * effect.step;
  }

  /** Finds where it stands now, for its steps, its bounds and its drawing. */
  locate(): void {
    this.state.timeline.locate();
  }

  /** Runs the steps that a frame's time completes. */
  advance(seconds: number): void {
    if (this.begin(seconds)) stepTogether([this], 1);
  }

  /** The first half of `advance`. If it returns `true`, the caller gives it to `stepTogether`. */
  begin(seconds: number): boolean {
    const { timeline } = this.state;
    const { speed } = this.adjuster.values;
    if (timeline.paused || !timeline.begun) return false;
    if (this.backlog.mustWait || this.timer) {
      this.runInTurn(seconds, speed);
      return false;
    }
    this.wake();
    return this.feed(seconds, speed);
  }

  afterStep(): void {
    this.hasStepped = true;
    this.finish.check();
  }

  afterFrame(): void {
    this.state.timeline.endFrame();
    if (!this.hasStepped) return;
    this.hasStepped = false;
    this.finish.flush();
  }

  /** Lets time pass with no steps, for `wake` to make up. */
  sleep(seconds: number): void {
    if (this.state.timeline.paused) return;
    if (this.backlog.mustWait) this.sleepInTurn(seconds * this.adjuster.values.speed);
    else this.owe(seconds * this.adjuster.values.speed);
  }

  wake(): void {
    const { owed, state } = this;
    if (owed === undefined) return;
    this.owed = undefined;
    if (state.timeline.locate().place !== state.timeline.stepped.place) state.teleport();
    state.timeline.world.settle();
    this.run(owed, 1);
  }

  /** For when a camera sees it again. */
  wakeInTurn(): void {
    this.backlog.inTurn(() => this.wake());
  }

  /** Wakes with nothing made up. */
  forgetSleep(): void {
    this.owed = undefined;
  }

  /** Call it once a frame, before its systems are drawn. `opacity` multiplies their alpha. */
  prepareToDraw(opacity = 1): void {
    const { context, effect, timeline } = this.state;
    context.fade = opacity * fadeAt(effect, timeline.now.distance);
  }

  private feed(seconds: number, speed: number): boolean {
    const { timeline } = this.state;
    if (timeline.hasPlayed) timeline.beginFrame(seconds, speed);
    return timeline.hasPlayed;
  }

  private run(seconds: number, speed: number): void {
    if (!this.feed(seconds, speed)) return;
    if (this.timer) this.timer.measure(() => stepTogether([this], 1));
    else stepTogether([this], 1);
  }

  // These two are apart, since a function with closures allocates even when it returns early.
  private runInTurn(seconds: number, speed: number): void {
    this.backlog.inTurn(() => (this.wake(), this.run(seconds, speed)));
  }

  private sleepInTurn(seconds: number): void {
    this.backlog.inTurn(() => this.owe(seconds));
  }

  /** Only as much is kept as could leave a particle. */
  private owe(seconds: number): void {
    const { effect, timeline, systems, past } = this.state;
    if (!this.finish.isActive) return;
    const { memory } = past.forecast;
    this.owed = (this.owed ?? 0) + seconds;
    const forgotten = stepsIn(this.owed - Math.min(memory, longestCatchUpSeconds), effect.step);
    if (forgotten <= 0) return;
    for (const system of systems) system.skip(forgotten);
    timeline.clock.steps += forgotten;
    this.owed = Math.max(this.owed - forgotten * effect.step, 0);
    // All is over by now, and the game is waiting to hear so.
    if (!systems.some(isEmitting) && memory <= longestCatchUpSeconds) this.wake();
  }
}
