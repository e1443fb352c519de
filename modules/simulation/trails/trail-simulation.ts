import { memoized } from '../../base/memoized';
import type { Kernel } from '../../../shaders/language/kernel';
import type { System } from '../../format/effect';
import type { Program } from '../../compiler/program';
import { type JobShape, noLimit, type Stream } from '../executor';
import type { SystemCore } from '../system-core';
import { type GrowthKernels, growthKernels, shiftKernels } from './trail-growth';
import { keepsOrphanTrails, trailMode } from '../../compiler/trail-marks';
import { pointWords, trailWords } from './trail-records';
import { segmentWordsOf } from '../../compiler/trail-segment';
import { knotKernel, knotWords, ribbonSegmentKernel, trailSegmentKernel } from './trail-segments';

const [growthOf, trailSegmentsOf, knotsOf, ribbonSegmentsOf] = [
  memoized(growthKernels),
  memoized(trailSegmentKernel),
  memoized(knotKernel),
  memoized(ribbonSegmentKernel),
];

let shifts: Kernel[] | undefined;
const [oneLookup, lookups]: Stream[][] = [[], []];

/** Returns the one that is now first. */
function swap(pair: Stream[]): Stream {
  const second = pair[1];
  pair[1] = pair[0];
  return (pair[0] = second);
}

/** Equal for settings that can go on with the same points. */
export function trailKind(system: System): string | undefined {
  return trailMode(system) && `${system.trails.mode} ${system.trails.worldSpace} ${segmentWordsOf(system)}`;
}

/** Every job that the trails of so many particles may run. */
export function trailShapesOf(program: Program, { trails }: System, particles: number): JobShape[] {
  const over = (mostItems: number, kernels: Kernel[]): JobShape[] => kernels.map((kernel) => ({ kernel, mostItems }));
  if (trails.mode !== 'perParticle') return over(particles, [knotsOf(program), ribbonSegmentsOf(program)]);
  const { living, orphans, points } = growthOf(program);
  const [shiftTrails, shiftPoints] = (shifts ??= shiftKernels());
  return [
    ...over(particles, [living, shiftTrails, ...Object.values(orphans ?? {})]),
    ...over(particles * trails.maxPoints, [points, shiftPoints, trailSegmentsOf(program)]),
  ];
}

/** The trails or ribbons of one system. */
export class TrailSimulation {
  /** Filled by `fillSegments`. */
  readonly segments: Stream;
  readonly kind: string | undefined;
  /** Each pair is the last step's and the one before. */
  private readonly trails: Stream[];
  private readonly points: Stream[];
  private readonly orphans: Stream;
  private readonly knots: Stream;
  private readonly isPerParticle: boolean;
  private readonly mostPoints: number;
  private program?: Program;
  private kernels!: GrowthKernels;

  constructor(private readonly owner: SystemCore) {
    const records = (width: number): Stream => owner.executor.createStream('records', width);
    this.kind = trailKind(owner.system);
    this.segments = records(segmentWordsOf(owner.system));
    this.trails = [records(trailWords), records(trailWords)];
    this.points = [records(pointWords), records(pointWords)];
    this.orphans = records(trailWords);
    this.knots = records(knotWords);
    this.isPerParticle = trailMode(owner.system) === 'perParticle';
    this.mostPoints = Math.min(owner.executor.capacity(this.segments.width), noLimit);
  }

  /** On trails that may outlive their particles, which keep an effect from finishing. */
  get bound(): number {
    return keepsOrphanTrails(this.owner.system) ? this.trails[0].bound : 0;
  }

  /** It has no trail to step. */
  get isEmpty(): boolean {
    return this.trails[0].bound === 0;
  }

  /** The stream that `bound` is of. */
  get counted(): Stream {
    return this.trails[0];
  }

  afterStep(): void {
    const { owner, orphans, trails: trailPair, points: pointPair } = this;
    if (!this.isPerParticle) return;
    if (this.program !== owner.program) this.kernels = growthOf((this.program = owner.program));
    const { kernels } = this;
    const oldTrails = (lookups[0] = trailPair[0]);
    lookups[1] = pointPair[0];
    const trails = swap(trailPair);
    const points = swap(pointPair);
    owner.run(kernels.living, owner.particles, trails, lookups);
    if (kernels.orphans) {
      owner.run(kernels.orphans.runOut, oldTrails, orphans, lookups);
      owner.run(kernels.orphans.bereave, owner.events!, orphans, lookups);
      oneLookup[0] = orphans;
      owner.run(kernels.orphans.join, orphans, trails, oneLookup, 2 * owner.plan.maxParticles);
    }
    if (trails.bound > 0) owner.executor.accumulate(trails);
    const mostPoints = trails.bound * owner.system.trails.maxPoints;
    lookups[0] = trails;
    owner.run(kernels.points, mostPoints, points, lookups, Math.min(2 * mostPoints, this.mostPoints));
    owner.noteMoved(false);
  }

  /** Takes points that lie in the world over to a new origin. */
  shift(): void {
    const { trails, main } = this.owner.system;
    if (this.trails[0].bound === 0 || !(trails.worldSpace || main.simulationSpace === 'world')) return;
    [this.trails, this.points].forEach((pair, i) => {
      const [shifted, old] = pair.reverse();
      this.owner.run((shifts ??= shiftKernels())[i], old, shifted, [old]);
    });
  }

  fillSegments(): void {
    const { owner, knots, segments } = this;
    segments.clear();
    if (owner.system.trails.mode === 'perParticle') {
      return owner.run(trailSegmentsOf(owner.program), this.points[0], segments, [this.trails[0], this.points[0]]);
    }
    owner.run(knotsOf(owner.program), owner.particles, knots);
    owner.run(ribbonSegmentsOf(owner.program), knots, segments, [knots]);
  }

  clear(): void {
    this.trails[0].clear();
    this.points[0].clear();
  }

  dispose(): void {
    for (const stream of [...this.trails, ...this.points, this.orphans, this.knots, this.segments]) stream.dispose();
  }
}
