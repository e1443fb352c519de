import { wholeText } from '../../../modules/authoring/check/budgets';
import type { Backend } from '../../../modules/format/effect';
import { type Adapter, countText } from './labels';
import { isHopeless, slowestMilliseconds, type SweepPoint } from './sweep';

/** Browsers round their clocks, so a very quick frame can come out as 0. */
export const leastMilliseconds = 0.001;

/** How many times as fast as the CPU the GPU was, if both were timed. */
function leadOf({ cpu, gpu }: SweepPoint): number | undefined {
  if (cpu === undefined || gpu === undefined) return undefined;
  return Math.max(cpu, leastMilliseconds) / Math.max(gpu, leastMilliseconds);
}

/** There is no `ratio` where the other back end had already fallen behind under a lighter load. */
export function winnerAt(
  point: SweepPoint,
  all: readonly SweepPoint[],
): { backend: Backend; ratio?: number } | undefined {
  const lead = leadOf(point);
  if (lead !== undefined) return lead > 1 ? { backend: 'gpu', ratio: lead } : { backend: 'cpu', ratio: 1 / lead };
  const [backend, other] = point.cpu === undefined ? (['gpu', 'cpu'] as const) : (['cpu', 'gpu'] as const);
  return point[backend]! <= slowestMilliseconds && isHopeless(all, point, other) ? { backend } : undefined;
}

/**
 * Says from which count on the GPU stays ahead, with so many instances. Between two counts, both times are taken to be
 * powers of the count.
 */
export function crossoverText(points: readonly SweepPoint[], instances: number, adapter: Adapter): string {
  if (adapter === 'none') return 'There is no WebGPU here, so only the CPU is timed.';
  const both = points.flatMap((point) => {
    const lead = point.instances === instances ? leadOf(point) : undefined;
    return lead === undefined ? [] : { count: point.count, lead: Math.log(lead) };
  });
  const opening = instances > 1 ? `With ${wholeText(instances)} instances,` : 'With one instance,';
  const particles = (count: number): string => `${countText(count)} particles${instances > 1 ? ' each' : ''}`;
  if (both.length === 0) return `${opening} no count was timed on both back ends.`;
  const rival = adapter === 'gpu' ? 'the GPU' : 'the software adapter';
  const lastLoss = both.findLastIndex(({ lead }) => lead <= 0);
  const [lost, won] = [both[lastLoss], both[lastLoss + 1]];
  if (!won) return `${opening} the CPU is still faster at ${particles(lost.count)}, the most timed on both.`;
  if (!lost) return `${opening} ${rival} is faster already at ${particles(won.count)}, the fewest timed.`;
  const count = lost.count * (won.count / lost.count) ** (lost.lead / (lost.lead - won.lead));
  return `${opening} ${rival} starts to win at about ${particles(Number(count.toPrecision(2)))} on this machine.`;
}
