import type { Copies } from './copies';

const framesByRound = [2, 4, 8, 16];
const millisecondsPerRound = 40;
/** A browser's clock counts in tenths of a millisecond. */
const leastTrusted = 1;

/**
 * Milliseconds a frame of one step, without drawing: the best of a few rounds, for as long as the copies stay full.
 * `time` runs the work that it is given at once.
 */
export async function timeCopies(copies: Copies, time: (work: () => void) => Promise<number>): Promise<number> {
  const { step } = copies.effect;
  const run = async (frames: number): Promise<number> => {
    let timing!: Promise<number>;
    copies.advance(frames * step, (work) => (timing = time(work)), step);
    return (await Promise.all([timing, new Promise((resume) => setTimeout(resume))]))[0];
  };
  copies.visible = true;
  // The first frame makes room for its records.
  const affordable = Math.ceil(millisecondsPerRound / (await run(1)));
  const full = copies.alive;
  let [best, total, framesRun] = [Infinity, 0, 0];
  for (const most of framesByRound) {
    const frames = Math.min(most, affordable);
    const milliseconds = await run(frames);
    if (framesRun > 0 && copies.alive < 0.8 * full) break;
    [total, framesRun] = [total + milliseconds, framesRun + frames];
    if (milliseconds >= leastTrusted) best = Math.min(best, milliseconds / frames);
  }
  return Math.min(best, total / framesRun);
}
