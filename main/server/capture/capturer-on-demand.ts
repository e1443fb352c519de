import { Capturer } from './capturer';

/** One hidden browser for many jobs, which starts with the first of them. */
export class CapturerOnDemand {
  private capturer?: Capturer;

  async use<Made>(job: (capturer: Capturer) => Promise<Made>): Promise<Made> {
    this.capturer ??= await Capturer.start();
    try {
      return await job(this.capturer);
    } catch (error) {
      // The browser may have gone with it, and the next job should get a sound one.
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.capturer?.close();
    this.capturer = undefined;
  }
}
