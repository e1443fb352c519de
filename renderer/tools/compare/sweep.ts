/** Times a frame of one effect on both back ends, with more and more particles and more and more instances. */
import type { Assets } from '../../../modules/assets/assets';
import type { Backend, Effect } from '../../../modules/format/effect';
import { factorFor, loadCounts, mostParticles, peakOf, withLoad } from './load';

/** In each instance. */
export const sweptCounts = [100, 300, ...loadCounts.filter((count) => count !== 2e6)];
export const sweptInstances = [1, 10, 100, 1000];

/** A back end that is slower than this is not tried under a greater load. */
export const slowestMilliseconds = 50;

/** Milliseconds a frame. */
export type SweepPoint = { readonly instances: number; readonly count: number } & Partial<Record<Backend, number>>;

export interface Trial {
  readonly effect: Effect;
  readonly instances: number;
  readonly backend: Backend;
  /** When the effect has filled. */
  readonly seconds: number;
  readonly signal: AbortSignal;
  /** `share` runs from 0 to 1. */
  reached(share: number): void;
}

/** Where trials are run. */
export interface Bench {
  readonly backends: readonly Backend[];
  readonly assets?: Assets;
  timeFrame(trial: Trial): Promise<number>;
}

export interface SweepOptions {
  readonly signal: AbortSignal;
  /** `progress` runs from 0 to 1. */
  report(points: readonly SweepPoint[], progress: number): void;
}

/** Whether a lighter load was already too much. */
export function isHopeless(points: readonly SweepPoint[], { instances, count }: SweepPoint, backend: Backend): boolean {
  const lighter = points.filter((point) => point.instances <= instances && point.count <= count);
  return lighter.some((point) => (point[backend] ?? 0) > slowestMilliseconds);
}

export async function sweep(effect: Effect, bench: Bench, { signal, report }: SweepOptions): Promise<void> {
  const { backends, assets } = bench;
  const { peak, seconds } = peakOf(effect, assets);
  const loads = sweptInstances
    .flatMap((instances) => sweptCounts.map((count) => ({ instances, count })))
    .filter(({ instances, count }) => instances * count <= mostParticles);
  let points: readonly SweepPoint[] = [];
  for (const [i, load] of loads.entries()) {
    const loaded = withLoad(effect, factorFor(load.count, peak));
    const earlier = points;
    let point: SweepPoint = load;
    for (const [j, backend] of backends.entries()) {
      if (isHopeless(earlier, load, backend)) continue;
      const reached = (share: number): void => report(points, (i + (j + share) / backends.length) / loads.length);
      const time = await bench.timeFrame({
        effect: loaded,
        instances: load.instances,
        backend,
        seconds,
        signal,
        reached,
      });
      if (signal.aborted) return;
      point = { ...point, [backend]: time };
      points = [...earlier, point];
      reached(1);
    }
  }
  report(points, 1);
}
