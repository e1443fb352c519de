import { clamp } from '../../ui/numbers';

const longestFrameSeconds = 0.2;
const simulationMillisecondsPerFrame = 40;
/** Long enough that one slow frame, such as a compile, is not called falling behind. */
const framesJudged = 5;
const secondsJudged = 1;

/** Turns wall time into effect time. An effect too heavy to keep up plays slowly, and the window stays alive. */
export class Pacer {
  /** The share of the asked speed that was lately kept up. */
  pace = 1;
  private lastFrame: number | undefined;
  private allowance = longestFrameSeconds;
  private tally = { frames: 0, wanted: 0, fed: 0 };

  constructor(private readonly now = (): number => performance.now()) {}

  /** The time until the next `feed` does not count. */
  hold(): void {
    this.lastFrame = undefined;
  }

  /** What a step costs is no longer known, so feeding works up from one step again. */
  startOver(step: number): void {
    this.allowance = step;
    this.rest();
  }

  rest(): void {
    this.hold();
    this.pace = 1;
    this.tally = { frames: 0, wanted: 0, fed: 0 };
  }

  feed(speed: number, step: number, advance: (seconds: number) => void): void {
    const now = this.now();
    const wanted = (speed * (now - (this.lastFrame ?? now))) / 1000;
    const seconds = Math.min(wanted, this.allowance);
    this.lastFrame = now;
    if (seconds === 0) return;
    advance(seconds);
    const affordable = (seconds * simulationMillisecondsPerFrame) / Math.max(this.now() - now, 1);
    this.allowance = clamp(Math.min(affordable, 2 * this.allowance), step, Math.max(step, longestFrameSeconds));

    const { frames, wanted: wantedSoFar, fed } = this.tally;
    const tally = (this.tally = { frames: frames + 1, wanted: wantedSoFar + wanted, fed: fed + seconds });
    if (tally.frames < framesJudged || tally.wanted < speed * secondsJudged) return;
    this.pace = tally.fed / tally.wanted;
    this.tally = { frames: 0, wanted: 0, fed: 0 };
  }
}
