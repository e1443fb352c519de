import type { Backlog } from './backlog';
import type { EffectState } from './effect-state';
import { gpuBackEnd } from './gpu-back-end';
import type { GpuCounts } from './gpu/counts';
import type { Finish } from './results';
import type { SystemSimulation } from './system-simulation';

const isFinished = (system: SystemSimulation): boolean => system.finished;

const flushesDue: FinishWatcher[] = [];

/** Follows a play from its start to its last death, and reports the end. */
export class FinishWatcher {
  /** Called once for each play, when emission is over, every particle is dead and every dissolve has ended. */
  onFinished?: (finish: Finish) => void;
  /** Likewise for each system whose `stopAction` is `callback`, with those below it. */
  onSystemStopped?: (systemIndex: number) => void;
  /** Something has been played or emitted, and has not finished. */
  isActive = false;
  private counts?: GpuCounts;
  private awaitedStops: { index: number; family: SystemSimulation[] }[] = [];
  private playStep = 0;
  private isFlushDue = false;

  constructor(
    private readonly state: EffectState,
    private readonly backlog: Backlog,
  ) {}

  private static flushDue(): void {
    for (const watcher of flushesDue.splice(0)) if (watcher.isFlushDue) watcher.flush();
  }

  get awaitsStops(): boolean {
    return this.awaitedStops.length > 0;
  }

  /** Performs a call that can add particles. */
  activate(action: () => void): void {
    const { state } = this;
    state.timeline.hasPlayed = true;
    state.timeline.perform(() => {
      if (!this.isActive) {
        this.playStep = state.steps;
        state.past.reset();
      }
      this.isActive = true;
      this.counts?.intervene();
      action();
    });
    // Once for all the calls of a frame.
    if (!this.isFlushDue && flushesDue.push(this) === 1) queueMicrotask(FinishWatcher.flushDue);
    this.isFlushDue = true;
  }

  /** Call it once the systems have been started. */
  notePlay(): void {
    this.playStep = this.state.steps;
    if (this.awaitedStops.length > 0) this.awaitedStops = [];
    this.awaitStops(this.state.systems);
  }

  awaitStops(started: readonly SystemSimulation[]): void {
    const { systems, group } = this.state;
    for (let i = 0; i < started.length; i++) {
      const system = started[i];
      if (system.plan.callsBack && system.emitting && !this.awaitedStops.some(({ index }) => systems[index] === system))
        this.awaitedStops.push({ index: systems.indexOf(system), family: group.family(system, true) });
    }
  }

  /** For a replay of the play in hand on new systems. A stop that has been reported is not reported again. */
  hushDuring(replay: () => void): void {
    const { playStep } = this;
    const awaited = this.awaitedStops.map(({ index }) => index);
    replay();
    this.awaitedStops = this.awaitedStops.filter(({ index }) => awaited.includes(index));
    this.playStep = playStep;
    this.counts = undefined;
  }

  reset(): void {
    this.isActive = false;
    if (this.awaitedStops.length > 0) this.awaitedStops = [];
  }

  /** Sends off the queued work, with a request for the GPU's counts. */
  flush(): void {
    const { group } = this.state;
    this.isFlushDue = false;
    if (group.plan.usesGpu) {
      const { GpuCounts } = gpuBackEnd.code;
      this.counts ??= new GpuCounts(() => this.check());
      this.counts.request(group.systems);
    }
    this.check();
  }

  /** Calls the listeners of whatever has ended. */
  check(): void {
    if (this.backlog.isWarming) return;
    if (this.awaitedStops.length > 0) this.reportStops();
    const { systems, meshes, signals } = this.state;
    if (this.isActive && systems.every(isFinished) && meshes.finished && !signals?.isPending) this.reportEnd();
  }

  private reportStops(): void {
    const stopped = this.awaitedStops.filter(({ family }) => family.every(isFinished));
    this.awaitedStops = this.awaitedStops.filter((stop) => !stopped.includes(stop));
    for (const { index } of stopped) this.onSystemStopped?.(index);
  }

  private reportEnd(): void {
    const { systems, meshes, steps } = this.state;
    this.isActive = false;
    const lastDeath = systems.reduce((last, { particles }) => Math.max(last, particles.status.lastLoss), this.playStep);
    const lastChange = Math.min(meshes.lastStep, meshes.steps, steps - this.playStep);
    this.onFinished?.({ step: Math.max(lastDeath - this.playStep, lastChange) });
  }
}
