import type { Side } from '../../viewport/preview/side';

const framesKept = 150;

/** One side in one frame. Times are milliseconds. */
export interface Sample {
  readonly count: number;
  readonly step: number | undefined;
  readonly drawOnMain: number | undefined;
  readonly drawOnAdapter: number | undefined;
}

/** The last frames of both sides, oldest first. */
export class History {
  frames: (readonly Sample[])[] = [];
  /** The frame in hand began before the change that cleared the rest. */
  private skipsNext = false;

  clear(): void {
    this.frames = [];
    this.skipsNext = true;
  }

  record(sides: readonly Side[]): void {
    const { skipsNext } = this;
    this.skipsNext = false;
    if (skipsNext || !sides.every(({ instance }) => instance)) return;
    const samples = sides.map(({ alive, stepMilliseconds, drawMilliseconds }) => ({
      count: alive,
      step: stepMilliseconds,
      drawOnMain: drawMilliseconds?.main,
      drawOnAdapter: drawMilliseconds?.adapter,
    }));
    this.frames = [...this.frames.slice(1 - framesKept), samples];
  }
}
