import type { Pause } from '../../../modules/authoring/check/measurement';

const sliceMilliseconds = 12;

/** Lets the page draw between slices of a measurement, and tells how far that has come. */
export function pauseInSlices(signal: AbortSignal, report: (done: number) => void): Pause {
  let resumedAt = performance.now();
  return async (done) => {
    signal.throwIfAborted();
    if (performance.now() - resumedAt < sliceMilliseconds) return;
    report(done);
    await new Promise((resume) => setTimeout(resume));
    resumedAt = performance.now();
  };
}
