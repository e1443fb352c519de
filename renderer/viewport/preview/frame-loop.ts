import { messageOf } from '../../document/messages';
import { Store } from '../../document/store';
import type { Requests } from './requests';
import { type ReadBytes, PreviewScene } from './preview-scene';

export interface FrameWork {
  isPlaying(): boolean;
  runFrame(scene: PreviewScene, requests: Requests): Promise<void>;
  /** Lets go of everything that was made in the scene. */
  release(): void;
}

class FrameTicks extends Store {
  tick(): void {
    this.changed();
  }
}

/** Runs frames while playing or after a request, one at a time, and replaces a scene whose device is lost. */
export class FrameLoop extends Store {
  readonly frames = new FrameTicks();
  scene: PreviewScene | undefined;
  pending: Requests | undefined = { load: true, frame: 'effect' };
  /** Counts the requests that change the particles other than by playing. */
  jumps = 0;
  /** The count as of the picture on show. */
  jumpsShown = 0;
  busy = true;
  problem: string | undefined;
  /** The scene whose frames are being run. */
  private running: PreviewScene | undefined;

  constructor(
    private readonly work: FrameWork,
    private readonly readBytes: ReadBytes,
  ) {
    super();
  }

  async start(lost?: PreviewScene): Promise<void> {
    try {
      const scene = (this.scene = await PreviewScene.create(this.readBytes));
      if (lost) scene.takeCameraFrom(lost);
      scene.textures.onChanged.add(() => this.request());
      void scene.lost.then(() => this.replaceScene(scene));
      this.request();
    } catch (error) {
      this.problem = messageOf(error);
      this.changed();
    }
  }

  request(requests?: Requests): void {
    this.pending = { ...this.pending, ...requests };
    if (requests?.seek !== undefined || requests?.bursts) this.jumps++;
    this.busy = true;
    this.changed();
    if (this.scene && this.running !== this.scene) void this.run(this.scene);
  }

  /** For a change that needs no new frame. */
  notify(): void {
    this.changed();
  }

  /** The effect is replayed to the same time on a new device. The document never depended on the old one. */
  private async replaceScene(lost: PreviewScene): Promise<void> {
    this.scene = undefined;
    this.work.release();
    lost.dispose();
    await this.start(lost);
  }

  private async run(scene: PreviewScene): Promise<void> {
    this.running = scene;
    while (this.pending || (this.work.isPlaying() && !this.problem)) {
      await new Promise(requestAnimationFrame);
      if (scene !== this.scene) return;
      const { pending: requests, jumps } = this;
      this.pending = undefined;
      try {
        await scene.checked(() => this.work.runFrame(scene, requests ?? {}));
        this.problem = undefined;
      } catch (error) {
        if (scene !== this.scene) return;
        // The document is sound, so editing and saving go on, and the next edit tries again.
        this.problem = `The effect cannot be shown: ${messageOf(error)}`;
        this.work.release();
      }
      this.jumpsShown = jumps;
      this.frames.tick();
      if (!requests && !this.problem) continue;
      this.busy = this.pending !== undefined;
      this.changed();
    }
    if (this.running === scene) this.running = undefined;
  }
}
