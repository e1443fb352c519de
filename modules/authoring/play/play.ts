/** Plays an effect to a time with nothing drawn, for the commands: in Node on the CPU, and in a hidden page on the GPU. */
import type { Assets } from '../../assets/assets';
import { EffectError } from '../../base/effect-error';
import { settleBackends } from '../../compiler/forecast/backends';
import { isRealGpu, withBackend } from '../../compiler/forecast/backend-choice';
import type { BackendChoice, Effect } from '../../format/effect';
import { stepsIn } from '../../simulation/clock';
import { EffectSimulation } from '../../simulation/effect-simulation';
import { type ParticleRecords, readRecords } from '../../simulation/read-system';
import type { Detail, SystemState } from '../../simulation/results';
import { editorWorld } from '../editor-world';

export interface Loaded {
  readonly effect: Effect;
  readonly assets?: Assets;
}

export interface PlayOptions {
  readonly time: number;
  readonly backend?: BackendChoice;
  readonly fps?: number;
  readonly detail: Detail;
  /** Compiles the kernels before the clock starts. */
  readonly warmUp?: boolean;
}

export interface Played {
  readonly counts: readonly SystemState[];
  /** Of each system, if particles were asked for. */
  readonly records: readonly ParticleRecords[];
  readonly notices: readonly string[];
  readonly stepMilliseconds: number;
}

/** One that is asked for the GPU never falls back to the CPU. */
export function startSimulation(
  { effect, assets }: Loaded,
  backend?: BackendChoice,
  device?: GPUDevice,
): EffectSimulation {
  const settled = settleBackends(withBackend(effect, backend), isRealGpu(device));
  const simulation = new EffectSimulation(settled, { device, assets, world: editorWorld });
  if (backend === 'gpu' && simulation.notices.length > 0) throw new EffectError(simulation.notices[0]);
  simulation.play();
  return simulation;
}

/** Pausing this often lets the GPU report its counts, which keeps its buffers to the size in use. */
const framesBetweenWaits = 64;

export async function playTo(
  simulation: EffectSimulation,
  time: number,
  device?: GPUDevice,
  fps?: number,
): Promise<void> {
  const { step } = simulation.effect;
  const total = stepsIn(time, step) * step;
  const frame = fps ? 1 / fps : step;
  for (let fed = 0; fed * frame < total; fed++) {
    simulation.advance(Math.min(frame, total - fed * frame));
    if (fed % framesBetweenWaits === framesBetweenWaits - 1) await device?.queue.onSubmittedWorkDone();
  }
  await device?.queue.onSubmittedWorkDone();
}

export async function play(loaded: Loaded, options: PlayOptions, device?: GPUDevice): Promise<Played> {
  const simulation = startSimulation(loaded, options.backend, device);
  if (options.warmUp) {
    simulation.systems.forEach((_, index) => simulation.emit(index, {}, 1));
    await playTo(simulation, loaded.effect.step, device);
    simulation.restart();
  }
  const start = performance.now();
  await playTo(simulation, options.time, device, options.fps);
  const stepMilliseconds = (performance.now() - start) / Math.max(simulation.steps, 1);
  const counts = await simulation.read('counts');
  const records = [];
  if (options.detail === 'particles') for (const system of simulation.systems) records.push(await readRecords(system));
  const { notices } = simulation;
  simulation.dispose();
  return { counts, records, notices, stepMilliseconds };
}
