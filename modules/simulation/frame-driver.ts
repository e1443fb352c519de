import type { Adjuster } from './adjuster';
import { stepsIn } from './clock';
import type { EffectState } from './effect-state';
import type { FinishWatcher } from './finish-watcher';
import type { SystemSimulation } from './system-simulation';

/** Particles that last longer than this are caught up with only so far. */
const longestCatchUpSeconds = 30;

const isEmitting = ({ scheduler }: SystemSimulation): boolean => scheduler.emitting;

/** What a frame does to an effect: `locate`, then `advance` or `sleep`, and then `fill` if it is to be drawn. */
export class FrameDriver {
  /** Is given each frame's steps to run. */
  timer?: { measure(advance: () => void): void; reset(): void };
  /** The seconds that it has slept through, if it is asleep. */
  private owed?: number;

  constructor(
    private readonly state: EffectState,
    private readonly adjuster: Adjuster,
    private readonly finish: FinishWatcher,
  ) {}

  /** False until the first play or emit, when frames can change nothing. */
  get hasBegun(): boolean {
    return this.state.timeline.begun;
  }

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
    this.wake();
    this.run(seconds, this.adjuster.values.speed);
  }

  /** Lets time pass with no steps, for `wake` to make up. Only as much is kept as could leave a particle. */
  sleep(seconds: number): void {
    const { effect, timeline, systems, past } = this.state;
    if (!this.finish.isActive || timeline.paused) return;
    const { memory } = past.forecast;
    this.owed = (this.owed ?? 0) + seconds * this.adjuster.values.speed;
    const forgotten = stepsIn(this.owed - Math.min(memory, longestCatchUpSeconds), effect.step);
    if (forgotten <= 0) return;
    for (const system of systems) system.skip(forgotten);
    timeline.clock.steps += forgotten;
    this.owed = Math.max(this.owed - forgotten * effect.step, 0);
    // All is over by now, and the game is waiting to hear so.
    if (!systems.some(isEmitting) && memory <= longestCatchUpSeconds) this.wake();
  }

  wake(): void {
    const { owed, state } = this;
    if (owed === undefined) return;
    this.owed = undefined;
    if (state.timeline.locate().place !== state.timeline.stepped.place) state.teleport();
    state.timeline.world.settle();
    this.run(owed, 1);
  }

  /** Wakes with nothing made up. */
  forgetSleep(): void {
    this.owed = undefined;
  }

  /** Writes each system's draw records. */
  fill(): void {
    const { systems, timeline } = this.state;
    this.adjuster.followFade();
    for (let i = 0; i < systems.length; i++) systems[i].fillDrawRecords(timeline.now, timeline.clock.lag);
  }

  private run(seconds: number, speed: number): void {
    const { steps, timeline } = this.state;
    if (this.timer) this.timer.measure(timeline.advance.bind(timeline, seconds, speed));
    else timeline.advance(seconds, speed);
    if (this.state.steps !== steps) this.finish.flush();
  }
}
