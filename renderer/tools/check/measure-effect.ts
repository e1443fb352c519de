/** Plays an effect off screen, for the editor's panel and for `kunai check`. */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { findNeeds, takeCensus } from '../../../modules/authoring/check/census';
import { type Measurement, partOf, type Pause } from '../../../modules/authoring/check/measurement';
import { momentsOf } from '../../../modules/authoring/check/moments';
import { findWhereabouts } from '../../../modules/authoring/check/whereabouts';
import { EffectInstance } from '../../../modules/babylon/effect-instance';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { editorWorld } from '../../../modules/authoring/editor-world';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { measureFrames } from './measure-frames';
import { measureTextures, sceneTextureBytes } from './measure-textures';
import { Meter } from './meter';

async function measureIn(scene: Scene, effect: Effect, readBytes: ReadBytes, pause: Pause): Promise<Measurement> {
  const textures = new TextureLibrary(scene, readBytes);
  const assets = new SceneAssets(scene, readBytes);
  await Promise.all([textures.load(effect), assets.load(effect)]);

  const census = await takeCensus(effect, assets, partOf(pause, 0, 0.1));
  const needs = await findNeeds(effect, census, assets, partOf(pause, 0.1, 0.2));
  const whereabouts = await findWhereabouts(effect, census, assets, partOf(pause, 0.2, 0.25));
  // Recording lets each seek go on from the last, and keeps a stop action from disposing of it.
  const options = { textures, assets, world: editorWorld, backend: 'cpu', manualClock: true, record: true } as const;
  const instance = new EffectInstance(effect, scene, options);
  const meter = new Meter(scene, instance, whereabouts);
  const frames = await measureFrames(effect, instance, meter, momentsOf(census), partOf(pause, 0.25, 0.95));
  const { fills, drawCalls, meanOverdraw, peakOverdraw, ...details } = frames;

  const systems = [];
  for (const [i, { system }] of allSystems(effect).entries()) {
    await pause(0.95 + (0.05 * i) / fills.length);
    const counts = { peak: census.systems[i].peak, ...needs[i], clearance: whereabouts.clearances[i] };
    systems.push({ ...counts, ...fills[i], ...(await measureTextures(system, textures)) });
  }
  return {
    cost: {
      particles: census.peak,
      cpuParticles: census.cpuPeak,
      drawCalls,
      meanOverdraw,
      peakOverdraw,
      textureBytes: sceneTextureBytes(scene),
    },
    systems,
    ...details,
    seconds: census.steps * effect.step,
    isPartial: census.isPartial,
    distance: whereabouts.distance,
    fileWarnings: [...textures.warnings, ...assets.warningsFor(effect)],
  };
}

export async function measureEffect(
  engine: AbstractEngine,
  effect: Effect,
  readBytes: ReadBytes,
  pause: Pause,
): Promise<Measurement> {
  const scene = new Scene(engine);
  try {
    return await measureIn(scene, effect, readBytes, pause);
  } finally {
    scene.dispose();
  }
}
