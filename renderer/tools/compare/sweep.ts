/** Times a step of one effect at growing counts, on both back ends. Nothing is drawn. */
import { editorWorld } from '../../../modules/authoring/editor-world';
import { type Backend, type Effect, mapSystems } from '../../../modules/format/effect';
import type { Assets } from '../../../modules/assets/assets';
import { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import { StepTimer } from '../../../modules/simulation/step-timer';
import { replay } from '../../viewport/preview/replay';
import { peakOf, withLoad } from './load';

/** A back end that is slower than this is not tried at a higher count. */
const slowestMilliseconds = 50;
const rounds = 3;
const stepsPerRound = 8;
const millisecondsPerRound = 40;

/** Milliseconds a step. */
export type SweepPoint = { readonly count: number } & Partial<Record<Backend, number>>;

export interface SweepOptions {
  readonly counts: readonly number[];
  readonly device?: GPUDevice;
  readonly assets?: Assets;
  readonly signal: AbortSignal;
  /** `progress` runs from 0 to 1. */
  report(points: readonly SweepPoint[], progress: number): void;
}

/** The best of a few rounds, once the effect has filled. `undefined` if it was cancelled. */
async function timeStep(
  effect: Effect,
  backend: Backend,
  fullAt: number,
  { device, assets, signal }: SweepOptions,
  reached: (share: number) => void,
): Promise<number | undefined> {
  const { step } = effect;
  const options = { backend, device, assets, world: editorWorld, record: true };
  const simulation = new EffectSimulation(effect, options);
  const timer = new StepTimer(simulation);
  const finishWork = async (): Promise<void> => void (await device?.queue.onSubmittedWorkDone());
  const pause = (): Promise<unknown> => Promise.all([finishWork(), new Promise((resume) => setTimeout(resume))]);
  try {
    // Two more steps, so that a burst's update kernel is compiled before the clock starts.
    const to = fullAt + 2 * step;
    const seek = (seconds: number): void => (simulation.seek(seconds), reached(seconds / to));
    await replay({ from: 0, to, step, seek, finishWork, isOvertaken: () => signal.aborted });
    await pause();
    const full = simulation.alive;
    let best = Infinity;
    for (let round = 0; round < rounds && !signal.aborted && simulation.alive >= 0.8 * full; round++) {
      const began = performance.now();
      let steps = 0;
      do simulation.advance(step);
      while (++steps < stepsPerRound && performance.now() - began < millisecondsPerRound);
      const onMainThread = (performance.now() - began) / steps;
      if (backend === 'gpu') await finishWork();
      const untilDone = (performance.now() - began) / steps;
      await pause();
      // The main thread and a GPU work at once, so the slower sets the pace.
      const onBackEnd = backend === 'gpu' ? (timer.milliseconds ?? untilDone) : 0;
      best = Math.min(best, Math.max(onMainThread, onBackEnd));
    }
    return signal.aborted ? undefined : best;
  } finally {
    simulation.dispose();
  }
}

export async function sweep(authored: Effect, options: SweepOptions): Promise<void> {
  const { counts, device, assets, report } = options;
  // A prewarm runs in one piece, which could not be cancelled.
  const effect = mapSystems(authored, (system) => ({ ...system, main: { ...system.main, prewarm: false } }));
  const { peak, seconds } = peakOf(effect, assets);
  const backends: Backend[] = device ? ['cpu', 'gpu'] : ['cpu'];
  const points: SweepPoint[] = [];
  for (const [i, count] of counts.entries()) {
    for (const [j, backend] of backends.entries()) {
      if (i > 0 && (points[i - 1]?.[backend] ?? Infinity) > slowestMilliseconds) continue;
      const reached = (share: number): void => report(points, (i + (j + share) / backends.length) / counts.length);
      const milliseconds = await timeStep(withLoad(effect, count / peak), backend, seconds, options, reached);
      if (milliseconds === undefined) return;
      points[i] = { ...points[i], count, [backend]: milliseconds };
      reached(1);
    }
  }
  report(points, 1);
}
