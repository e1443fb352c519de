import { GPUParticleSystem, type WebGPUEngine } from '@babylonjs/core';
import { EffectInstance } from '../../modules/drawing/effect-instance';
import { TextureLibrary } from '../../modules/drawing/texture-library';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { configureBabylon } from './babylon-workload';
import { emptyScene, litPixels, timeFrames } from './frames';
import { type Timing, workload, workloadEffect } from './workload';

async function kunai(engine: WebGPUEngine, count: number) {
  const effect = workloadEffect(count);
  const simulation = new EffectSimulation(effect, { backend: 'gpu', device: engine._device });
  if (simulation.notices.length > 0) throw new Error(simulation.notices[0]);
  simulation.play();
  const update = await timeFrames(engine, () => {
    simulation.advance(workload.step);
    simulation.fillDrawRecords();
    simulation.submit();
  });
  const [{ alive }] = await simulation.read('counts');
  simulation.dispose();

  const scene = emptyScene(engine);
  const textures = new TextureLibrary(scene, () => Promise.reject());
  const instance = new EffectInstance(effect, scene, { backend: 'gpu', manualClock: true, textures });
  instance.play();
  const frame = await timeFrames(engine, () => {
    instance.advance(workload.step);
    scene.render();
  });
  const lit = await litPixels(engine);
  scene.dispose();
  return { name: 'Kunai', update, frame, alive, lit };
}

async function babylon(engine: WebGPUEngine, count: number) {
  const scene = emptyScene(engine);
  const system = new GPUParticleSystem('peer', { capacity: count }, scene);
  configureBabylon(system, scene, count);
  await scene.whenReadyAsync();
  const frame = await timeFrames(engine, () => scene.render());
  const lit = await litPixels(engine);
  const update = await timeFrames(engine, () => {
    system.animate();
    system.render(true, true);
  });
  const alive = system.getActiveCount();
  scene.dispose();
  return { name: 'Babylon GPUParticleSystem', update, frame, alive, lit };
}

export async function timeGpu(engine: WebGPUEngine, count: number): Promise<{ update: Timing[]; frame: Timing[] }> {
  const results = [await kunai(engine, count), await babylon(engine, count)];
  const timings = (kind: 'update' | 'frame') =>
    results.map(({ name, alive, ...times }) => ({
      name,
      milliseconds: times[kind],
      alive,
      ...(kind === 'frame' && { lit: times.lit }),
    }));
  return { update: timings('update'), frame: timings('frame') };
}
