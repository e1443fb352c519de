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
