import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { GPUParticleSystem } from '@babylonjs/core/Particles/gpuParticleSystem.js';
import '@babylonjs/core/Particles/computeShaderParticleSystem.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';
import type { Backend } from 'kunai-vfx';
import { configureBabylon, limitSpeed } from '../babylon-workload';
import { scatter } from './places';
import type { Load, Stage } from './stage';

interface Systems {
  count: number;
  particles: number;
  backend: Backend;
  hasSpeedLimit?: boolean;
}

/** Babylon's own systems with the workload, where a crowd's instances stand. */
export async function babylonSystems(
  stage: Stage,
  { count, particles, backend, hasSpeedLimit }: Systems,
): Promise<Load> {
  const { scene } = stage;
  const systems = scatter(count).map((place) => {
    const system =
      backend === 'gpu'
        ? new GPUParticleSystem('peer', { capacity: particles }, scene)
        : new ParticleSystem('peer', particles, scene);
    configureBabylon(system, scene, particles);
    if (hasSpeedLimit) limitSpeed(system);
    system.emitter = new Vector3(...place);
    return system;
  });
  await scene.whenReadyAsync();
  return {
    frame: () => stage.render(),
    alive: () => systems.reduce((sum, system) => sum + system.getActiveCount(), 0),
  };
}
