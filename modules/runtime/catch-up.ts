import { sliceMilliseconds } from '../base/slices';
import type { Backlog } from '../simulation/backlog';

export interface Latecomer {
  readonly backlog: Backlog;
  readonly usesGpu: boolean;
  /** No camera waits for it. */
  readonly isAsleep: boolean;
}

/** The host's clock does not see what steps cost on the GPU. */
const mostGpuSteps = 12;
/** Of a frame's slice. */
const sleepersShare = 1 / 4;

/** Shares a slice of each frame among the instances that have a backlog, first come first served. */
export class CatchUp {
  readonly waiting = new Set<Latecomer>();
  /** Milliseconds, since the last frame. */
  private spent = 0;

  /** Once a frame. */
  run(): void {
    const { waiting } = this;
    if (waiting.size > 0) {
      const start = performance.now();
      // This much is the frame's own work, and keeps each from falling further behind.
      for (const { backlog, isAsleep } of waiting) if (!isAsleep) backlog.work();
      this.spent += performance.now() - start;
      let mustGain = true;
      for (const late of waiting) if (!late.isAsleep && this.serve(late, sliceMilliseconds, mustGain)) mustGain = false;
      for (const late of waiting) {
        if (late.isAsleep) this.serve(late, sliceMilliseconds * sleepersShare);
        if (!late.backlog.isBehind) waiting.delete(late);
      }
    }
    this.spent = 0;
  }

  /** Works until so many of the frame's milliseconds are spent, and says whether it did anything. */
  serve({ backlog, usesGpu }: Latecomer, allowed = sliceMilliseconds, mustGain = false): boolean {
    let steps = 0;
    for (let cost = 0; this.spent + cost < allowed || (mustGain && steps === 0); steps++) {
      const start = performance.now();
      if ((usesGpu && steps === mostGpuSteps) || !backlog.work()) break;
      this.spent += cost = performance.now() - start;
    }
    return steps > 0;
  }
}
