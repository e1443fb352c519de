import { groupSize, runsKernels } from '../../../shaders/language/wgsl/calling';
import type { Blueprint } from '../../compiler/blueprint';
import { inspectionOf } from '../../compiler/inspect';
import { requestWords } from '../../compiler/requests';
import { programFor } from '../../compiler/program';
import { keepsOrphanTrails, trailMode } from '../../compiler/trail-marks';
import { segmentWordsOf } from '../../compiler/trail-segment';
import type { System } from '../../format/effect';
import { trailWordsOf } from '../trails/trail-records';
import { GpuExecutor } from './gpu-executor';

/** The most words that trails take for one particle in one stream. */
function widestTrailRecord(system: System): number {
  const mode = trailMode(system);
  if (mode !== 'perParticle') return mode === 'ribbon' ? segmentWordsOf(system) : 0;
  return (
    Math.max(system.trails.maxPoints * segmentWordsOf(system), 2 * trailWordsOf(system)) *
    (keepsOrphanTrails(system) ? 2 : 1)
  );
}

/** Why a system cannot run on this device, if it cannot. */
export function obstacleOn(device: GPUDevice, blueprint: Blueprint): string | undefined {
  if (!runsKernels(device))
    return `this GPU device runs fewer than ${groupSize} threads in a group, as in WebGPU's compatibility mode`;
  const program = programFor({ ...blueprint, wideOverrides: true, meetsMovers: true });
  // A step's events come from its deaths and its births, and a ring buffer holds both for a moment.
  const forEvents = program.events ? 2 * Math.max(program.events.width, requestWords) : 0;
  const words = Math.max(
    program.layout.columns.length * (program.trim ? 2 : 1),
    forEvents,
    // A snapshot holds all that any draw record is made from.
    inspectionOf(program).words,
    widestTrailRecord(blueprint.system),
  );
  const capacity = GpuExecutor.on(device).capacity(words);
  if (blueprint.system.main.maxParticles <= capacity) return undefined;
  return `main.maxParticles of "${blueprint.system.name}" is above the ${capacity.toLocaleString('en-US')} that this GPU device's buffers hold`;
}
