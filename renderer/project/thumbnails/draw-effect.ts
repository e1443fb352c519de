import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { withDrawnSizes } from '../../../modules/authoring/drawn-sizes';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { withBackend } from '../../../modules/compiler/forecast/backend-choice';
import { forecastOf } from '../../../modules/compiler/forecast/forecast-of';
import type { ParticleSnapshot } from '../../../modules/compiler/inspect';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import { type Effect, mapSystems } from '../../../modules/format/effect';
import { defaultPath } from '../../../modules/protocol/path-settings';
import { effectFromText } from '../../document/effect-text';
import { rolesOf } from '../../document/system-roles';
import { withShare } from '../../tools/compare/load';
import { PathFollower } from '../../viewport/preview/path-follower';
import { pathFor } from '../../viewport/preview/preview-path';
import { firstPassSeconds } from '../../viewport/preview/timing';
import { createEngine } from '../../viewport/stage/engine';
import { Stage } from '../../viewport/stage/stage';

const mostInASystem = 30_000;
const mostSteps = 600;
/** Shares of the first pass. They crowd at its start, where a hit or a flash is over quickly. */
const moments = [0.03, 0.06, 0.1, 0.15, 0.22, 0.3, 0.4, 0.5, 0.65, 0.8];
const faintestAlpha = 0.15;
/** A sprite fades towards its edge, and a small picture has no room for that. */
const brightShare = 0.5;

let studio: Promise<{ engine: AbstractEngine; stage: Stage }> | undefined;

/** The stage is kept, and so are its shaders. */
async function createStudio(
  read: ReadBytes,
  width: number,
  height: number,
): Promise<{ engine: AbstractEngine; stage: Stage }> {
  const engine = await createEngine(new OffscreenCanvas(width, height) as unknown as HTMLCanvasElement, 'webgl2');
  return { engine, stage: new Stage(engine, read) };
}

/** Fewer and larger particles look the same at this size. */
function lightened(effect: Effect): Effect {
  const [{ peaks }, roles] = [forecastOf(effect), rolesOf(effect)];
  let index = -1;
  const thinned = mapSystems(effect, (system) => {
    const share = mostInASystem / peaks[++index];
    return share < 1 ? withShare(system, share, share ** -0.5, roles[index].emittedBy.length > 0) : system;
  });
  return withBackend(thinned, 'cpu');
}

/** How much of a system shows. */
const coverOf = (particles: readonly ParticleSnapshot[]): number =>
  particles.reduce((sum, { color, size }) => sum + Math.min(color[3], 1) * Math.abs(size[0] * size[1]), 0);

/** The moment at which its systems, each by its own measure, show most. */
async function bestTime(instance: ToolInstance, follower: PathFollower, effect: Effect): Promise<number> {
  const seconds = Math.min(firstPassSeconds(effect), mostSteps * effect.step);
  const times = moments.map((share) => Math.max(share * seconds, 2 * effect.step));
  const covers: number[][] = [];
  for (const time of times) {
    follower.seek(time);
    covers.push((await instance.read()).map(({ particles }) => coverOf(particles)));
  }
  const fullest = covers[0].map((_, system) => Math.max(...covers.map((cover) => cover[system])));
  const scores = covers.map((cover) => cover.reduce((sum, own, i) => sum + Math.sqrt(own / fullest[i] || 0), 0));
  const best = Math.max(...scores);
  return best > 0 ? times[scores.indexOf(best)] : seconds / 2;
}

async function frame(stage: Stage, instance: ToolInstance, effect: Effect, assets: SceneAssets): Promise<void> {
  const surfaces = instance.meshes.outline().map((position) => ({ position, size: [0, 0, 0] as const }));
  const crowds = withDrawnSizes(await instance.read(), effect, assets).map(({ particles }) => {
    const inSight = particles.filter(({ color }) => color[3] > faintestAlpha);
    const framed = (inSight.length > 0 ? inSight : particles).map(({ position, size: [x, y] }) => ({
      position,
      size: [brightShare * x, brightShare * y, 0] as const,
    }));
    return { particles: framed, strayShare: 0.12 };
  });
  // An effect with nothing to frame must not get the view of the one before.
  stage.camera.target.set(0, 1, 0);
  stage.camera.radius = 7;
  stage.frame([{ particles: surfaces, strayShare: 0 }, ...crowds]);
}

export async function drawEffect(path: string, read: ReadBytes, width: number, height: number): Promise<ImageBitmap> {
  const saved = effectFromText(new TextDecoder().decode(await read(path)), path);
  const effect = lightened(await expandNested(saved, read, path));
  const { engine, stage } = await (studio ??= createStudio(read, width, height));
  const textures = new TextureLibrary(stage.scene, read);
  const assets = new SceneAssets(stage.scene, read);
  let instance: ToolInstance | undefined;
  try {
    await assets.load(effect);
    // Recording lets each seek go on from the last, and keeps a stop action from disposing of it.
    instance = new ToolInstance(effect, stage.scene, {
      textures,
      assets,
      world: stage.world,
      manualClock: true,
      record: true,
    });
    const follower = new PathFollower(instance, pathFor(defaultPath, effect), effect.step);
    await instance.whenReady();
    follower.restart();
    follower.seek(await bestTime(instance, follower, effect));
    await frame(stage, instance, effect, assets);
    await instance.whenReady();
    await stage.whenReady();
    stage.render();
    const canvas = engine.getRenderingCanvas() as unknown as OffscreenCanvas;
    if (!canvas.getContext('webgl2')!.isContextLost()) return canvas.transferToImageBitmap();
    // The picture would be blank, and the profile would keep it.
    studio = undefined;
    throw new Error(`${path} has no thumbnail: the graphics device was lost while drawing it.`);
  } finally {
    instance?.dispose();
    textures.clear();
    assets.clear();
  }
}
