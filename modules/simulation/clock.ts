import { numberIn } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import { limits } from '../base/limits';

const secondsSchema = numberIn({ min: 0, max: Infinity });

/** The whole steps in a span of time. The allowance keeps 0.3 / 0.1 from coming out as 2. */
export function stepsIn(seconds: number, step: number): number {
  return Math.floor(seconds / step + 1e-6);
}

/** Throws a `FieldError` for a time that is negative, no number, or too long to step through. */
export function checkSeconds(seconds: number, step: number, name: string): void {
  if (seconds >= 0 && stepsIn(seconds, step) <= limits.replaySteps) return;
  validate(secondsSchema, seconds, [name]);
  throw new FieldError(
    [name],
    `${seconds} s is more than the limit of ${limits.replaySteps.toLocaleString('en-US')} steps.`,
  );
}

/** Turns frames of any length into fixed steps. */
export class Clock {
  steps = 0;
  /** Seconds fed in beyond the last whole step. */
  private remainder = 0;
  /** A clock that was set shows its state as it is; one that is fed time shows a moment between two states. */
  private smoothing = false;

  private stepSeconds = 1;

  /** How many steps the drawn moment lies behind the state. */
  get lag(): number {
    return this.smoothing ? Math.min(1 - this.remainder / this.stepSeconds, 1) : 0;
  }

  get stepDue(): boolean {
    return stepsIn(this.remainder, this.stepSeconds) > 0;
  }

  reset(stepSeconds: number): void {
    this.stepSeconds = stepSeconds;
    this.steps = 0;
    this.dropRemainder();
  }

  feed(seconds: number): void {
    this.remainder += seconds;
    this.smoothing ||= seconds > 0;
  }

  /** Takes one step's time, and returns the seconds of the frame that lie after that step. */
  takeStep(): number {
    return (this.remainder -= this.stepSeconds);
  }

  dropRemainder(): void {
    this.remainder = 0;
    this.smoothing = false;
  }
}
