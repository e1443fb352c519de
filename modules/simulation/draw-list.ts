/** Turns a system's particles and trails into draw records. */
import type { Kernel } from '../../shaders/language/kernel';
import { lazy } from '../base/lazy';
import { ownRecordOf, rowSlot, sharedRecordOf } from '../compiler/draw-record';
import type { Program } from '../compiler/program';
import type { System } from '../format/effect';
import { drawsBeams, drawsParticles } from '../stack/render-modes/render-modes';
import type { Stream } from './executor';
import { parameters } from './parameters';
import type { Pieces } from './pieces';
import type { ParticleSort, Viewpoint } from './sorting/particle-sort';
import type { SystemSimulation } from './system-simulation';

export const lightRecordCode = lazy(() => import('../compiler/light-record'));
export const ringPieceCode = lazy(() => import('./ring-pieces'));
export const sortCode = lazy(() => import('./sorting/particle-sort'));

/** Past this many records, a draw call with a lean record and shader costs less than sharing one. */
export const mostSharedRecords = 20_000;
export const isLarge = ({ main }: System): boolean => main.maxParticles > mostSharedRecords;

/** Every kernel that drawing a system's particles and lights can run. */
export function drawKernelsOf(program: Program, system: System, backend: 'cpu' | 'gpu'): (Kernel | 'sort')[] {
  const { renderer, lights } = system;
  const kernels: (Kernel | 'sort')[] = lights.enabled ? [lightRecordCode.code.lightListingOf(program).kernel] : [];
  if (!drawsParticles(system)) return kernels;
  // Those of beams are in `beamShapesOf`.
  if (!drawsBeams(system)) {
    kernels.push(sharedRecordOf(program, system).kernel);
    if (isLarge(system)) kernels.push(ownRecordOf(program, system, backend === 'cpu').kernel);
  }
  return renderer.sortMode === 'none' ? kernels : [...kernels, sortCode.code.sortKeysOf(program), 'sort'];
}

/** Adds its trails' segments, or else its particles, to a draw. `row` is that of its material, for a shared record. */
export function writeRecords(
  system: SystemSimulation,
  isTrail: boolean,
  kernel: Kernel,
  sort: ParticleSort | undefined,
  viewpoint: Viewpoint,
  into: Stream,
  row: number,
  pieces?: Pieces,
  needsTimeOrPlace?: boolean,
): void {
  system.prepareToDraw(false, needsTimeOrPlace);
  parameters.ints[rowSlot] = row;
  if (isTrail) system.trails!.writeSegments(kernel, into);
  else if (pieces) pieces.write(kernel, sort, viewpoint, into);
  else if (sort && system.particles.bound > 1) sort.run(kernel, viewpoint, into);
  else system.run(kernel, system.particles, into);
}
