import { clamp } from '../ui/numbers';

const longestFrameSeconds = 0.2;
const simulationMillisecondsPerFrame = 40;

/** Turns wall time into effect time. An effect too heavy to keep up plays slowly, and the window stays alive. */
export class Pacer {
  private lastFrame: number | undefined;
  private allowance = longestFrameSeconds;

  feed(playing: boolean, step: number, advance: (seconds: number) => void): void {
    const now = performance.now();
    const seconds = Math.min((now - (this.lastFrame ?? now)) / 1000, this.allowance);
    this.lastFrame = playing ? now : undefined;
    if (!playing || seconds === 0) return;
    advance(seconds);
    const affordable = (seconds * simulationMillisecondsPerFrame) / Math.max(performance.now() - now, 1);
    this.allowance = clamp(affordable, step, longestFrameSeconds);
  }
}
