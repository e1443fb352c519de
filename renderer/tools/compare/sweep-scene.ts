import { Scene } from '@babylonjs/core/scene.js';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import type { Effect } from '../../../modules/format/effect';
import { Copies, lookOver, spiralPlaces } from '../../viewport/preview/copies';
import type { PreviewScene, ReadBytes } from '../../viewport/preview/preview-scene';
import { replay } from '../../viewport/preview/replay';
import { widthOf } from '../../viewport/preview/survey';
import { timeCopies } from '../../viewport/preview/time-copies';
import type { Bench, Trial } from './sweep';

async function runTrial(copies: Copies, preview: PreviewScene, trial: Trial): Promise<number> {
  const { effect, backend, seconds, signal, reached } = trial;
  const finishWork = (): Promise<void> => preview.finishWork();
  const seek = (to: number): void => (copies.seek(to), reached(to / seconds));
  await copies.whenReady();
  await replay({ from: 0, to: seconds, step: effect.step, seek, finishWork, isOvertaken: () => signal.aborted });
  await finishWork();
  return signal.aborted ? NaN : timeCopies(copies, (work) => preview.time(work, backend));
}

/** Lends a scene with nothing else in it. It is on the preview's device, whose kernels it shares, and is never drawn. */
export async function withSweepScene(
  preview: PreviewScene,
  effect: Effect,
  readBytes: ReadBytes,
  work: (bench: Bench) => Promise<void>,
): Promise<void> {
  const scene = new Scene(preview.engine);
  try {
    const [textures, assets] = [new TextureLibrary(scene, readBytes), new SceneAssets(scene, readBytes)];
    await Promise.all([textures.load(effect), assets.load(effect)]);
    const width = await widthOf(effect, assets);
    const timeFrame = async (trial: Trial): Promise<number> => {
      lookOver(scene, trial.instances, width);
      const copies = new Copies(trial.effect, spiralPlaces(trial.instances, width), scene);
      try {
        await copies.create({ backend: trial.backend, textures, assets });
        return await runTrial(copies, preview, trial);
      } finally {
        copies.dispose();
      }
    };
    await preview.checked(() => work({ backends: preview.device ? ['cpu', 'gpu'] : ['cpu'], assets, timeFrame }));
  } finally {
    scene.dispose();
  }
}
