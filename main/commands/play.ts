/** What the commands share: loading an effect, and playing it to a time. */
import type { Backend, Effect } from '../../modules/prefab/effect';
import { EffectError } from '../../modules/prefab/effect-error';
import { parseEffect } from '../../modules/prefab/read';
import { checkSeconds, stepsIn } from '../../modules/simulation/clock';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { readEffectText } from '../files/read-file';

export async function loadEffectFile(file: string, { time, seed }: { time: number; seed?: number }): Promise<Effect> {
  const effect = parseEffect(await readEffectText(file), file);
  checkSeconds(time, effect.step, '--time');
  return { ...effect, seed: seed ?? effect.seed };
}

/** A command that is asked for the GPU never falls back to the CPU. */
export function startSimulation(file: string, effect: Effect, backend?: Backend, device?: GPUDevice): EffectSimulation {
  const simulation = new EffectSimulation(effect, { backend, device });
  if (backend === 'gpu' && simulation.notices.length > 0) throw new EffectError(`${file}: ${simulation.notices[0]}`);
  for (const notice of simulation.notices) console.error(`${file}: ${notice} It runs on the CPU.`);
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
