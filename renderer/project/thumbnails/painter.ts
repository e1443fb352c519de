import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { answer, ask } from './ask';

const longestDrawMilliseconds = 60_000;
const longestIdleMilliseconds = 30_000;

/** Has a worker draw one thumbnail at a time. The worker, with its graphics context, lives only while it has work. */
export class Painter {
  private worker: Worker | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly read: ReadBytes) {}

  async draw(path: string): Promise<string> {
    // The build gives it this name, as an entry that shares the editor's code.
    const worker = (this.worker ??= new Worker('thumbnail-worker.js', { type: 'module' }));
    answer(worker, this.read);
    clearTimeout(this.timer);
    try {
      return await new Promise<string>((resolve, reject) => {
        const giveUp = (cause: string): void => {
          this.stop();
          reject(new Error(`${path} has no thumbnail: ${cause}`));
        };
        this.timer = setTimeout(giveUp, longestDrawMilliseconds, 'it takes too long to draw.');
        worker.onerror = ({ message }) => giveUp(message);
        ask<string>(worker, path).then(resolve, reject);
      });
    } finally {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.stop(), longestIdleMilliseconds);
    }
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
