/** Plays an effect off screen, for the editor's panel and for `kunai check`. */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { findNeeds } from '../../../modules/authoring/check/counts';
import { type Measurement, partOf, type Pause } from '../../../modules/authoring/check/measurement';
import { flight, sampleOf, workloadOf } from '../../../modules/authoring/check/workload';
import { findExtent } from '../../../modules/authoring/check/extent';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { editorWorld } from '../../../modules/authoring/editor-world';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { allSystems, type Effect } from '../../../modules/format/effect';
import { measureFrames } from './measure-frames';
import { measureHundred } from './measure-hundred';
import { measureTextures, sceneTextureBytes } from './measure-textures';
import { Meter } from './meter';

async function measureIn(scene: Scene, effect: Effect, readBytes: ReadBytes, pause: Pause): Promise<Measurement> {
  const textures = new TextureLibrary(scene, readBytes);
  const assets = new SceneAssets(scene, readBytes);
  await Promise.all([textures.load(effect), assets.load(effect)]);

  const workload = await workloadOf(effect, assets, partOf(pause, 0, 0.1));
  const { counts, ceilings, placeAt } = workload;
  const needs = await findNeeds(workload, counts, partOf(pause, 0.1, 0.2));
  const extent = await findExtent(workload, partOf(pause, 0.2, 0.25));
  const { sample, weights } = sampleOf(workload);
  // Recording lets each seek go on from the last, and keeps a stop action from disposing of it.
  const options = { textures, assets, world: editorWorld, backend: 'cpu', manualClock: true, record: true } as const;
  const instance = new ToolInstance(sample.effect, scene, options);
  const meter = new Meter(scene, instance, extent);
  const frames = await measureFrames(sample, weights, instance, meter, partOf(pause, 0.25, 0.85));
  const { fills, drawCalls, meanOverdraw, peakOverdraw, ...details } = frames;

  const systems = [];
  for (const [i, { system }] of allSystems(effect).entries()) {
    await pause(0.85 + (0.05 * i) / fills.length);
    const { counted: peak, isUnmeasured } = counts.systems[i];
    const own = { peak, isUnmeasured, isGameDriven: ceilings[i].isGameDriven, clearance: extent.clearances[i] };
    systems.push({ ...own, ...needs[i], ...fills[i], ...(await measureTextures(system, textures)) });
  }
  const textureBytes = sceneTextureBytes(scene);
  instance.dispose();
  const played = await measureHundred(workload, extent, scene, { textures, assets }, partOf(pause, 0.9, 1));
  return {
    cost: {
      particles: counts.peak,
      cpuParticles: counts.cpuPeak,
      drawCalls,
      meanOverdraw,
      peakOverdraw,
      textureBytes,
    },
    played,
    systems,
    ...details,
    seconds: counts.steps * effect.step,
    isPartial: counts.isPartial,
    speed: placeAt ? flight.speed : 0,
    distance: extent.distance,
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
