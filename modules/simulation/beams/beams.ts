import type { Kernel } from '../../../shaders/language/kernel';
import { memoized } from '../../base/memoized';
import { type DrawStyle, particleStyle } from '../../compiler/draw-style';
import type { Program } from '../../compiler/program';
import type { System } from '../../format/effect';
import { quad } from '../../stack/geometry';
import { beam } from '../../stack/render-modes/beam';
import type { JobShape, Stream } from '../executor';
import { parameters } from '../parameters';
import type { ParticleSort, Viewpoint } from '../sorting/particle-sort';
import type { SystemState } from '../system-state';
import { beamKernelsOf, beamSlot, recordsPerBeam } from './beam-kernels';

/** In one beam. A path with many points shares them out. */
const mostSegments = 512;

/** In one system. Floats number them exactly, and so many take 64 MB. */
const mostRecords = 2 ** 21;

const withSoftBeam = memoized((material: System['material']) => ({
  ...material,
  texture: material.texture || 'builtin:beam',
}));
const repeating = memoized((style: DrawStyle): DrawStyle => ({ ...style, repeats: [true, false] }));

export function beamStyle(program: Program, system: System): DrawStyle {
  const style = particleStyle(
    { ...system, material: withSoftBeam(system.material) },
    beamKernelsOf(program).record,
    quad,
  );
  return beam.values(system.renderer, 'view').repeats ? repeating(style) : style;
}

/** Every job that drawing the beams of so many particles may run, apart from a sort. */
export function beamShapesOf(program: Program, system: System, mostItems: number): JobShape[] {
  const { sources, record } = beamKernelsOf(program);
  const { target, segments } = system.renderer.beam;
  const isPath = program.stack.parameters.typeOf(target) === 'path';
  return [
    { kernel: sources, mostItems },
    { kernel: record.kernel, mostItems: mostItems * recordsPerBeam(isPath ? mostSegments : segments) },
  ];
}

const lookups: Stream[] = [];

/** Draws one system's particles as beams, while its program lasts. */
export class Beams {
  readonly program: Program;
  private readonly sourceKernel: Kernel;
  private readonly sources: Stream;
  /** In records. */
  private readonly capacity: number;

  constructor(private readonly owner: SystemState) {
    const { sources, record } = beamKernelsOf((this.program = owner.program));
    this.sourceKernel = sources;
    this.sources = owner.executor.createStream('records', sources.appends[0].values.length);
    this.capacity = Math.min(owner.executor.capacity(record.words), mostRecords);
  }

  /** A bound on the draw records that it has. */
  get mostRecords(): number {
    const { legs } = this;
    const each = recordsPerBeam(legs * this.segmentsPerLeg(legs));
    return each * Math.min(this.owner.particles.bound, Math.floor(this.capacity / each));
  }

  /** With the kernel of `beamStyle`'s record. */
  write(kernel: Kernel, sort: ParticleSort | undefined, viewpoint: Viewpoint, into: Stream): void {
    const { owner, sources, sourceKernel } = this;
    sources.clear();
    if (sort && owner.particles.bound > 1) sort.run(sourceKernel, viewpoint, sources);
    else owner.run(sourceKernel, owner.particles, sources);
    for (let axis = 0; axis < 3; axis++)
      parameters.floats[beamSlot.eye + axis] = viewpoint.position[axis] - owner.origin[axis];
    parameters.ints[beamSlot.segments] = this.segmentsPerLeg(this.legs);
    lookups[0] = sources;
    owner.run(kernel, this.mostRecords, into, lookups);
  }

  dispose(): void {
    this.sources.dispose();
  }

  private get legs(): number {
    const { system, timeline } = this.owner;
    const { target } = system.renderer.beam;
    return target ? timeline.parameters!.pathLength(target, 'now') : 1;
  }

  private segmentsPerLeg(legs: number): number {
    const { segments, amplitude, widthOverBeam, colorOverBeam } = this.owner.system.renderer.beam;
    const isEven = amplitude === 0 && typeof widthOverBeam === 'number' && Array.isArray(colorOverBeam);
    return isEven ? 1 : Math.min(segments, Math.floor(mostSegments / legs));
  }
}
