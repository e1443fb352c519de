import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import type { Effect } from '../../../modules/format/effect';
import { defaultOrbit } from '../../../modules/protocol/view-settings';
import { Copies, spiralPlaces } from '../../viewport/preview/copies';
import type { PreviewScene, ReadBytes } from '../../viewport/preview/preview-scene';
import { replay } from '../../viewport/preview/replay';
import { widthOf } from '../../viewport/preview/survey';
import type { Bench, Trial } from './sweep';

const rounds = 3;
const mostFramesPerRound = 8;
const millisecondsPerRound = 40;

/** The best of a few rounds, once the copies have filled and for as long as they stay full. */
async function timeCopies(copies: Copies, preview: PreviewScene, trial: Trial): Promise<number> {
  const { effect, backend, seconds, signal, reached } = trial;
  const { step } = effect;
  const finishWork = (): Promise<void> => preview.finishWork();
  const time = async (frames: number): Promise<number> => {
    let timing!: Promise<number>;
    copies.advance(frames * step, (work) => (timing = preview.time(work, backend)), step);
    const [milliseconds] = await Promise.all([timing, finishWork(), new Promise((resume) => setTimeout(resume))]);
    return milliseconds / frames;
  };
  await Promise.race([copies.whenReady(), new Promise((resume) => signal.addEventListener('abort', resume))]);
  if (signal.aborted) return Infinity;
  const seek = (to: number): void => (copies.seek(to), reached(to / seconds));
  await replay({ from: 0, to: seconds, step, seek, finishWork, isOvertaken: () => signal.aborted });
  copies.visible = true;
  let best = await time(1);
  const full = copies.alive;
  for (let round = 0; round < rounds && !signal.aborted && copies.alive >= 0.8 * full; round++)
    best = Math.min(best, await time(Math.min(Math.ceil(millisecondsPerRound / best), mostFramesPerRound)));
  return best;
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
    const camera = new ArcRotateCamera('camera', defaultOrbit[0], Math.PI / 3, 1, Vector3.Zero(), scene);
    const [textures, assets] = [new TextureLibrary(scene, readBytes), new SceneAssets(scene, readBytes)];
    await Promise.all([textures.load(effect), assets.load(effect)]);
    const width = await widthOf(effect, assets);
    scene.skipFrustumClipping = true;
    const timeFrame = async (trial: Trial): Promise<number> => {
      camera.radius = 2 * width * Math.sqrt(trial.instances + 2);
      scene.updateTransformMatrix(true);
      const copies = new Copies(trial.effect, spiralPlaces(trial.instances, width), scene);
      try {
        await copies.create({ backend: trial.backend, textures, assets });
        return await timeCopies(copies, preview, trial);
      } finally {
        copies.dispose();
      }
    };
    await preview.checked(() => work({ backends: preview.device ? ['cpu', 'gpu'] : ['cpu'], assets, timeFrame }));
  } finally {
    scene.dispose();
  }
}
