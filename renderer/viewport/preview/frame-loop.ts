import { messageOf } from '../../document/messages';
import { Model } from '../../document/model';
import type { Requests } from './requests';
import { type ReadBytes, Studio } from './studio';

export interface FrameWork {
  isPlaying(): boolean;
  runFrame(studio: Studio, requests: Requests): Promise<void>;
  /** Lets go of everything that was made in the studio. */
  release(): void;
}

class FrameTicks extends Model {
  tick(): void {
    this.changed();
  }
}

/** Runs frames while playing or after a request, one at a time, and replaces a studio whose device is lost. */
export class FrameLoop extends Model {
  readonly frames = new FrameTicks();
  studio: Studio | undefined;
  pending: Requests | undefined = { load: true, frame: 'effect' };
  busy = true;
  problem: string | undefined;
  /** The studio whose frames are being run. */
  private running: Studio | undefined;

  constructor(
    private readonly work: FrameWork,
    private readonly readBytes: ReadBytes,
  ) {
    super();
  }

  async start(lost?: Studio): Promise<void> {
    try {
      const studio = (this.studio = await Studio.create(this.readBytes));
      if (lost) studio.takeCameraFrom(lost);
      studio.textures.onChanged.add(() => this.request());
      void studio.lost.then(() => this.replaceStudio(studio));
      this.request();
    } catch (error) {
      this.problem = messageOf(error);
      this.changed();
    }
  }

  request(requests?: Requests): void {
    this.pending = { ...this.pending, ...requests };
    this.busy = true;
    this.changed();
    if (this.studio && this.running !== this.studio) void this.run(this.studio);
  }

  /** The effect is replayed to the same time on a new device. The document never depended on the old one. */
  private async replaceStudio(lost: Studio): Promise<void> {
    this.studio = undefined;
    this.work.release();
    lost.dispose();
    await this.start(lost);
  }

  private async run(studio: Studio): Promise<void> {
    this.running = studio;
    while (this.pending || (this.work.isPlaying() && !this.problem)) {
      await new Promise(requestAnimationFrame);
      if (studio !== this.studio) return;
      const requests = this.pending;
      this.pending = undefined;
      try {
        await studio.checked(() => this.work.runFrame(studio, requests ?? {}));
        this.problem = undefined;
      } catch (error) {
        if (studio !== this.studio) return;
        // The document is sound, so editing and saving go on, and the next edit tries again.
        this.problem = `The effect cannot be shown: ${messageOf(error)}`;
        this.work.release();
      }
      this.frames.tick();
      if (!requests && !this.problem) continue;
      this.busy = this.pending !== undefined;
      this.changed();
    }
    if (this.running === studio) this.running = undefined;
  }
}
