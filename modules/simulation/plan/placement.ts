/** Decides where each system of an effect runs. */
import type { Blueprint } from '../../compiler/blueprint';
import type { Backend } from '../../format/effect';
import type { Wiring } from '../../format/wiring';
import { CpuExecutor } from '../cpu/cpu-executor';
import type { Executor } from '../executor';
import { gpuBackEnd } from '../gpu-back-end';

export interface PlacementOptions {
  /** Overrides the back end of every system. */
  readonly backend?: Backend;
  /** Without one, GPU systems run on the CPU. */
  readonly device?: GPUDevice;
}

export interface Placement {
  readonly backend: Backend;
  readonly executor: Executor;
  /** The largest `maxParticles` of the systems linked with it, whose streams its jobs may read. */
  readonly mostItems: number;
  /** Why a GPU system runs on the CPU. */
  readonly notice?: string;
}

/** Linked systems share a back end. */
export function placeSystems(
  blueprints: readonly Blueprint[],
  { groups }: Wiring,
  { backend, device }: PlacementOptions,
): Placement[] {
  const wantsGpu = groups.map((group) => group.some((i) => (backend ?? blueprints[i].system.backend) === 'gpu'));
  const obstacles = blueprints.map((blueprint, index) => {
    if (!wantsGpu[index]) return undefined;
    return device ? gpuBackEnd.code.obstacleOn(device, blueprint) : 'WebGPU is not available';
  });
  return blueprints.map(({ system }, index) => {
    const obstacle = groups[index].map((member) => obstacles[member]).find(Boolean);
    const onGpu = wantsGpu[index] && !obstacle;
    return {
      backend: onGpu ? 'gpu' : 'cpu',
      executor: onGpu ? gpuBackEnd.code.GpuExecutor.on(device!) : CpuExecutor.shared(),
      mostItems: Math.max(...groups[index].map((member) => blueprints[member].system.main.maxParticles)),
      notice: obstacle && `"${system.name}" cannot run on the GPU: ${obstacle}.`,
    };
  });
}

/** Whether a system with the same kernels as another is sure to be placed like it. */
export function isPlacedAlike({ system: a }: Blueprint, { system: b }: Blueprint): boolean {
  return (
    a.backend === b.backend && a.main.maxParticles === b.main.maxParticles && a.trails.maxPoints === b.trails.maxPoints
  );
}
