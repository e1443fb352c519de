/** Decides where each system of an effect runs, and what seeds it. */
import { hashText } from '../kernel/hash';
import { allSystems, type Backend, type Effect, type PlacedSystem, type System } from '../prefab/effect';
import { CpuExecutor } from './cpu/cpu-executor';
import { GpuExecutor } from './gpu/gpu-executor';
import { inspectWords } from './program/inspect';
import { programFor } from './program/program';
import type { SystemSetup } from './system-simulation';

export interface PlacementOptions {
  /** Overrides the back end of every system. */
  readonly backend?: Backend;
  /** Without one, GPU systems run on the CPU. */
  readonly device?: GPUDevice;
}

export interface Placement extends SystemSetup {
  readonly placed: PlacedSystem;
  /** Why a GPU system runs on the CPU. */
  readonly notice?: string;
}

function gpuObstacle(system: System, device: GPUDevice | undefined): string | undefined {
  if (!device) return 'WebGPU is not available';
  const capacity = GpuExecutor.on(device).capacity(Math.max(programFor(system).layout.columns.length, inspectWords));
  if (system.main.maxParticles <= capacity) return undefined;
  return `main.maxParticles is above the ${capacity.toLocaleString('en-US')} that this GPU device's buffers hold`;
}

export function placeSystems(effect: Effect, { backend, device }: PlacementOptions): Placement[] {
  // Keys follow names, so adding or moving a system reshuffles no other.
  const namesakes = new Map<string, number>();
  return allSystems(effect).map((placed) => {
    const { system } = placed;
    const earlier = namesakes.get(system.name) ?? 0;
    namesakes.set(system.name, earlier + 1);
    const wantsGpu = (backend ?? system.backend) === 'gpu';
    const obstacle = wantsGpu ? gpuObstacle(system, device) : undefined;
    const onGpu = wantsGpu && !obstacle;
    return {
      placed,
      key: hashText(`${earlier}/${system.name}`, effect.seed),
      stepSeconds: effect.step,
      backend: onGpu ? 'gpu' : 'cpu',
      executor: onGpu ? GpuExecutor.on(device!) : CpuExecutor.shared(),
      notice: obstacle && `"${system.name}" cannot run on the GPU: ${obstacle}.`,
    };
  });
}
