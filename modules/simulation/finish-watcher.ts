import type { EffectState } from './effect-state';
import { gpuBackEnd } from './gpu-back-end';
import type { GpuCounts } from './gpu/counts';
import type { Finish } from './results';
import type { SystemSimulation } from './system-simulation';

const isFinished = (system: SystemSimulation): boolean => system.finished;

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

  constructor(private readonly state: EffectState) {}

  /** Performs a call that can add particles. */
  activate(action: () => void): void {
    const { state } = this;
    state.timeline.begun = true;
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
    if (!this.isFlushDue) queueMicrotask(() => this.isFlushDue && this.flush());
    this.isFlushDue = true;
  }

  /** Call it once the systems have been started. */
  notePlay(): void {
    const { systems, group, steps } = this.state;
    this.playStep = steps;
    this.awaitedStops = systems.flatMap((system, index) =>
      system.system.main.stopAction === 'callback' && system.scheduler.emitting
        ? { index, family: group.family(system, true) }
        : [],
    );
  }

  reset(): void {
    this.isActive = false;
    this.awaitedStops = [];
  }

  /** Sends off the queued work, with a request for the GPU's counts. */
  flush(): void {
    const { group } = this.state;
    this.isFlushDue = false;
    if (group.usesGpu) {
      const { GpuCounts } = gpuBackEnd();
      this.counts ??= new GpuCounts((again) => (again ? this.flush() : this.check()));
      this.counts.request(group.systems);
      for (const { executor } of group.systems) executor.submitSoon();
    }
    this.check();
  }

  /** Calls the listeners of whatever has ended. */
  check(): void {
    if (this.awaitedStops.length > 0) {
      const stopped = this.awaitedStops.filter(({ family }) => family.every(isFinished));
      this.awaitedStops = this.awaitedStops.filter((stop) => !stopped.includes(stop));
      for (const { index } of stopped) this.onSystemStopped?.(index);
    }
    const { systems, meshes, steps } = this.state;
    if (!this.isActive || !systems.every(isFinished) || !meshes.finished) return;
    this.isActive = false;
    const lastDeath = Math.max(this.playStep, ...systems.map(({ particles }) => particles.status.lastLoss));
    const lastChange = Math.min(meshes.lastStep, meshes.steps, steps - this.playStep);
    this.onFinished?.({ step: Math.max(lastDeath - this.playStep, lastChange) });
  }
}
