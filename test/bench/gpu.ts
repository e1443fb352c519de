import { GPUParticleSystem, type WebGPUEngine } from '@babylonjs/core';
import { ToolInstance } from '../../modules/babylon/tool-instance';
import { ScenePasses } from '../../modules/babylon/passes/scene-passes';
import { TextureLibrary } from '../../modules/babylon/texture-library';
import type { Effect } from '../../modules/format/effect';
import { effectFromJson } from '../../modules/format/read';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { readFrame } from '../support/node-engine';
import { recorderOf } from '../support/records';
import { configureBabylon } from './babylon-workload';
import { emptyScene, litPixels, timeFrames } from './frames';
import { scriptFigures } from './scripts';
import { type Figure, type Timing, workload, workloadFile } from './workload';

const workloadEffect = (...args: Parameters<typeof workloadFile>) => effectFromJson(workloadFile(...args));
const peerName = 'Babylon GPUParticleSystem';

/** Times the step, and then a frame's whole work short of drawing, and then the filling of the draw records alone. */
async function timeSimulation(engine: WebGPUEngine, effect: Effect) {
  const simulation = new EffectSimulation(effect, { backend: 'gpu', device: engine._device });
  if (simulation.notices.length > 0) throw new Error(simulation.notices[0]);
  simulation.play();
  const recorder = recorderOf(simulation);
  const fill = () => (recorder.fill(), simulation.submit());
  const step = await timeFrames(engine, () => (simulation.advance(workload.step), simulation.submit()));
  const both = await timeFrames(engine, () => (simulation.advance(workload.step), fill()), 10);
  const filling = await timeFrames(engine, fill, 10);
  const [{ alive }] = await simulation.read('counts');
  for (const part of [recorder, simulation]) part.dispose();
  return { step, both, filling, alive };
}

async function peerIn(engine: WebGPUEngine, count: number) {
  const scene = emptyScene(engine);
  const system = new GPUParticleSystem('peer', { capacity: count }, scene);
  configureBabylon(system, scene, count);
  await scene.whenReadyAsync();
  return { scene, system };
}

async function timePeerUpdate(engine: WebGPUEngine, count: number): Promise<Timing> {
  const { scene, system } = await peerIn(engine, count);
  const milliseconds = await timeFrames(engine, () => {
    system.animate();
    system.render(true, true);
  });
  const alive = system.getActiveCount();
  scene.dispose();
  return { name: peerName, milliseconds, alive };
}

/** The peer works out colour over life in its vertex shader, where Kunai has a pass that fills the draw records. */
export async function timeUpdate(engine: WebGPUEngine, count: number) {
  const before = await timePeerUpdate(engine, count);
  const { step, both, alive } = await timeSimulation(engine, workloadEffect(count));
  // Its time can double with what the GPU did before, so it gets the better of two.
  const after = await timePeerUpdate(engine, count);
  const peer = before.milliseconds < after.milliseconds ? before : after;
  return {
    step: [{ name: 'Kunai', milliseconds: step, alive }, peer],
    withRecords: [{ name: 'Kunai', milliseconds: both, alive }, peer],
  };
}

/** Each side gets the better of two turns, since a GPU's speed depends on what it did before. */
export function measureGpuScripts(engine: WebGPUEngine, count: number, mostPairs?: number): Promise<Figure[]> {
  return scriptFigures(async (sides) => {
    const times = sides.map(() => Infinity);
    for (const [i, changes] of [...sides.entries(), ...sides.entries()])
      times[i] = Math.min(times[i], (await timeSimulation(engine, workloadEffect(count, false, changes))).both);
    return times;
  }, mostPairs);
}

function ownScene(engine: WebGPUEngine, count: number) {
  const scene = emptyScene(engine);
  const textures = new TextureLibrary(scene, () => Promise.reject());
  const instance = new ToolInstance(workloadEffect(count), scene, { backend: 'gpu', manualClock: true, textures });
  if (instance.notices.length > 0) throw new Error(instance.notices[0]);
  instance.play();
  return {
    scene,
    async time(): Promise<Timing> {
      const milliseconds = await timeFrames(engine, () => (instance.advance(workload.step), scene.render()));
      return { name: 'Kunai', milliseconds, alive: instance.alive, lit: await litPixels(engine) };
    },
    async colors() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
      return (await readFrame(engine)).filter((_, i) => i % 4 < 3);
    },
  };
}

export async function timeWholeFrame(engine: WebGPUEngine, count: number) {
  const own = ownScene(engine, count);
  const [timing, splatted] = [await own.time(), await own.colors()];
  ScenePasses.of(own.scene).splatsFrom = Infinity;
  const [drawn, withQuads] = [await own.colors(), await own.time()];
  own.scene.dispose();
  const { scene, system } = await peerIn(engine, count);
  const milliseconds = await timeFrames(engine, () => scene.render());
  const peer: Timing = { name: peerName, milliseconds, alive: system.getActiveCount(), lit: await litPixels(engine) };
  scene.dispose();
  const light = drawn.reduce((sum, value) => sum + value, 0);
  const moved = drawn.reduce((sum, value, i) => sum + Math.abs(value - splatted[i]), 0);
  const figures: Figure[] = [
    { name: 'The same frame with quads alone, ms', value: withQuads.milliseconds },
    { name: "Difference from the quads' picture, % of its light", value: (100 * moved) / light, limit: 5 },
  ];
  return { timings: [timing, peer], figures };
}

export async function measureGpuLimits(engine: WebGPUEngine, million: number): Promise<Figure[]> {
  const largest = ownScene(engine, 10 * million);
  const timing = await largest.time();
  largest.scene.dispose();
  const sorted = await timeSimulation(engine, workloadEffect(million, false, { renderer: { sortMode: 'depth' } }));
  const few = (maxParticles: number) => {
    const [system] = workloadEffect(million / 100).systems;
    const systems = [{ ...system, main: { ...system.main, maxParticles } }];
    return timeSimulation(engine, { ...workloadEffect(0), systems });
  };
  const [snug, roomy] = [await few(million / 100), await few(10 * million)];
  return [
    { name: `Whole 1920×1080 frame with ${timing.alive} alive, ms`, value: timing.milliseconds, limit: 1000 / 60 },
    { name: `Depth sort of ${sorted.alive}, with their records and keys, ms`, value: sorted.filling, limit: 1 },
    { name: `Step and records of ${snug.alive} with room for as many, ms`, value: snug.both },
    { name: `Step and records of ${roomy.alive} with room for 1,000 times as many, ms`, value: roomy.both },
  ];
}
