import { type Adapter, countText } from './labels';
import type { SweepPoint } from './sweep';

/** Browsers round their clocks, so a very quick step can come out as 0. */
export const leastMilliseconds = 0.001;

/** Says from which count on the GPU stays ahead. Between two counts, both times are taken to be powers of the count. */
export function crossoverText(points: readonly SweepPoint[], adapter: Adapter): string {
  if (adapter === 'none') return 'There is no WebGPU here, so only the CPU is timed.';
  const log = (milliseconds: number): number => Math.log(Math.max(milliseconds, leastMilliseconds));
  const both = points.flatMap(({ count, cpu, gpu }) =>
    cpu === undefined || gpu === undefined ? [] : { count, lead: log(cpu) - log(gpu) },
  );
  if (both.length === 0) return 'No count was timed on both back ends.';
  const rival = adapter === 'gpu' ? 'The GPU' : 'The software adapter';
  const lastLoss = both.findLastIndex(({ lead }) => lead <= 0);
  const [lost, won] = [both[lastLoss], both[lastLoss + 1]];
  if (!won) return `The CPU is still faster at ${countText(lost.count)} particles, the most timed on both.`;
  if (!lost) return `${rival} is faster already at ${countText(won.count)} particles, the fewest timed.`;
  const count = lost.count * (won.count / lost.count) ** (lost.lead / (lost.lead - won.lead));
  return `${rival} starts to win at about ${countText(Number(count.toPrecision(2)))} particles on this machine.`;
}
