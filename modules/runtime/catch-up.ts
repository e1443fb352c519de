import { sliceMilliseconds } from '../base/slices';
import type { Backlog } from '../simulation/backlog';

export interface Latecomer {
  readonly backlog: Backlog;
  readonly usesGpu: boolean;
  /** No camera saw it in the last frame. */
  readonly wasUnseen: boolean;
  /** How many pieces of work this frame has added to its backlog. */
  readonly piecesAdded: number;
}

/** For one instance in one frame, since the host's clock does not see what steps cost on the GPU. */
const mostGpuPieces = 12;
/** Of a frame's slice, while only unseen instances wait. */
const unseenShare = 1 / 4;

/** Works off the backlogs of a scene's instances, those in view first, within a slice of each frame. */
export class CatchUp {
  readonly waiting = new Set<Latecomer>();
  /** Milliseconds, since the last frame. */
  private spent = 0;
  /** So many pieces are the frame's own work, which it would have done anyway. With one more, the backlogs always shrink. */
  private owed = 0;

  /** Once a frame. */
  run(): void {
    const { waiting } = this;
    if (waiting.size > 0) {
      this.owed = 1;
      for (const late of waiting) this.owed += late.piecesAdded;
      for (const late of waiting) if (!late.wasUnseen) this.serve(late);
      for (const late of waiting) if (late.wasUnseen) this.serve(late, sliceMilliseconds * unseenShare);
    }
    this.spent = this.owed = 0;
  }

  /** Works until so many of the frame's milliseconds are spent. */
  serve(late: Latecomer, allowed = sliceMilliseconds): void {
    if (this.owed === 0 && this.spent >= allowed) return;
    const { backlog } = late;
    const most = late.usesGpu ? mostGpuPieces + late.piecesAdded : Infinity;
    let [start, cost] = [performance.now(), 0];
    for (let pieces = 0; pieces < most && (this.owed > 0 || this.spent + cost < allowed) && backlog.work(); pieces++) {
      cost = -start + (start = performance.now());
      // The piece that gains on the backlog comes out of the slice.
      if (this.owed <= 1) this.spent += cost;
      this.owed = Math.max(this.owed - 1, 0);
    }
    if (!backlog.isBehind) this.waiting.delete(late);
  }
}
