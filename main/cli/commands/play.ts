/** What the commands share: loading an effect, and playing it to a time. */
import { editorWorld } from '../../../modules/authoring/editor-world';
import { isRealGpu, settleBackends, withBackend } from '../../../modules/compiler/forecast/backends';
import type { BackendChoice, Effect } from '../../../modules/format/effect';
import { EffectError } from '../../../modules/base/effect-error';
import type { Assets } from '../../../modules/assets/assets';
import { checkSeconds, stepsIn } from '../../../modules/simulation/clock';
import type { ListedState } from '../../../modules/simulation/compare';
import { inspect } from '../../../modules/simulation/read-system';
import { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import { readerFor } from '../../workspace/files/asset-reader';
import { printable } from '../../workspace/files/file-error';
import { loadAssets } from '../../workspace/files/load-assets';
import { readEffect } from '../../workspace/files/read-effect';

export async function loadEffectFile(file: string, { time, seed }: { time: number; seed?: number }): Promise<Effect> {
  const effect = await readEffect(file);
  checkSeconds(time, effect.step, '--time');
  return { ...effect, seed: seed ?? effect.seed };
}

/** An effect that is ready to simulate. */
export interface Playable {
  readonly file: string;
  readonly effect: Effect;
  readonly assets?: Assets;
}

/** Warns of each model or image that cannot be had. */
export async function loadPlayable(file: string, options: { time: number; seed?: number }): Promise<Playable> {
  const effect = await loadEffectFile(file, options);
  const assets = await loadAssets(effect, readerFor(effect, file));
  for (const { message } of assets?.warningsFor(effect) ?? []) console.error(printable(`${file}: ${message}`));
  return { file, effect, assets };
}

/** A command that is asked for the GPU never falls back to the CPU. */
export function startSimulation(
  { file, effect, assets }: Playable,
  backend?: BackendChoice,
  device?: GPUDevice,
): EffectSimulation {
  const settled = settleBackends(withBackend(effect, backend), isRealGpu(device));
  const simulation = new EffectSimulation(settled, { device, assets, world: editorWorld });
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

/** Each system's particles can be gone through once. */
export async function listParticles(simulation: EffectSimulation): Promise<ListedState[]> {
  const listed = [];
  for (const [i, counts] of (await simulation.read('counts')).entries()) {
    listed.push({ ...counts, particles: await inspect(simulation.systems[i]) });
  }
  return listed;
}
