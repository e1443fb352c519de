import { CreateCylinder, HemisphericLight, Vector3, type WebGPUEngine } from '@babylonjs/core';
import { ToolInstance } from '../../modules/babylon/tool-instance';
import { TextureLibrary } from '../../modules/babylon/texture-library';
import { effectFromJson } from '../../modules/format/read';
import { emptyScene, litPixels, timeFrames } from './frames';
import { type Timing, workload } from './workload';

/** Soft puffs that fill the view from 10 m, each about a quarter of its width, around a solid pillar. */
function smoke(count: number, resolutionScale: number) {
  const system = {
    main: {
      loop: false,
      startLifetime: 1000,
      startSpeed: 0.01,
      startSize: 4,
      startColor: [0.7, 0.7, 0.75, 0.2],
      maxParticles: count,
    },
    emission: { rateOverTime: 0, bursts: [{ count }] },
    shape: { shapeType: 'box', scale: [15, 8.5, 3] },
    material: { softDistance: 0.5, resolutionScale },
  };
  return effectFromJson({ format: 'kunai-vfx', version: 1, systems: [system] });
}

export async function timeSmoke(engine: WebGPUEngine, count: number, resolutionScale: number): Promise<Timing> {
  const scene = emptyScene(engine, new Vector3(0, 0, -10));
  new HemisphericLight('sky', Vector3.Up(), scene);
  CreateCylinder('pillar', { height: 12, diameter: 1.5 }, scene);
  const textures = new TextureLibrary(scene, () => Promise.reject());
  const instance = new ToolInstance(smoke(count, resolutionScale), scene, {
    backend: 'gpu',
    manualClock: true,
    textures,
  });
  instance.seek(0.1);
  await Promise.all([instance.whenReady(), scene.whenReadyAsync()]);
  const frame = () => {
    instance.advance(workload.step);
    scene.render();
  };
  const milliseconds = await timeFrames(engine, frame, 10);
  const timing = {
    name: `Resolution ${resolutionScale}`,
    milliseconds,
    alive: instance.alive,
    lit: await litPixels(engine),
  };
  scene.dispose();
  return timing;
}
