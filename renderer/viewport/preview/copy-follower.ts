import type { Copies } from './copies';
import { pathPose, type PreviewPath } from './preview-path';
import type { PreviewScene } from './preview-scene';
import type { Side } from './side';

/** How much of the mean each new frame replaces. */
const responsiveness = 0.1;

/** Runs the clock of a side's copies, flies them in formation along the preview path, and times them as they play. */
export class CopyFollower {
  private readonly copies: Copies;
  /** Of a timed frame, which nothing waits for. The next one reports it. */
  private failure: unknown;

  constructor(
    private readonly side: Side,
    previewPath: PreviewPath,
    private readonly scene: PreviewScene,
  ) {
    this.copies = side.copies!;
    this.copies.poseAt = (seconds) => pathPose(previewPath, seconds);
  }

  restart(): void {
    this.seek(0);
  }

  seek(seconds: number): void {
    this.copies.seek(seconds);
    this.side.copyMilliseconds = undefined;
  }

  advance(seconds: number): void {
    if (this.failure) throw this.failure;
    this.copies.advance(seconds, (frames) => void this.measure(frames).catch((error) => (this.failure = error)));
  }

  private async measure(frames: () => void): Promise<void> {
    const { copies, side } = this;
    const before = copies.steps;
    const timing = this.scene.time(frames, side.backend);
    const steps = copies.steps - before;
    const each = (await timing) / steps;
    if (steps > 0) side.copyMilliseconds = each + ((side.copyMilliseconds ?? each) - each) * (1 - responsiveness);
  }
}
