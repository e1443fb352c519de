import { memoized } from '../../base/memoized';
import type { Kernel } from '../../../shaders/language/kernel';
import type { System } from '../../format/effect';
import type { Stream, StreamStatus } from '../executor';
import { slot } from '../../stack/slots';
import type { SystemCore } from '../system-core';
import { growthKernels, shiftKernels } from './trail-growth';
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

/** Equal for settings that can go on with the same points. */
export function trailKind(system: System): string | undefined {
  return trailMode(system) && `${system.trails.mode} ${system.trails.worldSpace} ${segmentWordsOf(system)}`;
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

  constructor(private readonly owner: SystemCore) {
    const records = (width: number): Stream => owner.executor.createStream('records', width);
    this.kind = trailKind(owner.system);
    this.segments = records(segmentWordsOf(owner.system));
    this.trails = [records(trailWords), records(trailWords)];
    this.points = [records(pointWords), records(pointWords)];
    this.orphans = records(trailWords);
    this.knots = records(knotWords);
  }

  /** On trails that may outlive their particles, which keep an effect from finishing. */
  get bound(): number {
    return keepsOrphanTrails(this.owner.system) ? this.trails[0].bound : 0;
  }

  refresh(): Promise<StreamStatus> | undefined {
    return this.trails[0].refresh();
  }

  assumeAtMost(count: number): void {
    this.trails[0].assumeAtMost(count);
  }

  afterStep(): void {
    const { owner, orphans } = this;
    const { trails: settings, main } = owner.system;
    if (settings.mode !== 'perParticle') return;
    const kernels = growthOf(owner.program);
    const old = [this.trails[0], this.points[0]];
    const [[trails], [points]] = [this.trails.reverse(), this.points.reverse()];
    owner.run(kernels.living, owner.particles, trails, old);
    if (kernels.orphans) {
      owner.run(kernels.orphans.runOut, old[0], orphans, old);
      owner.run(kernels.orphans.bereave, owner.events!, orphans, old);
      owner.run(kernels.orphans.join, orphans, trails, [orphans], 2 * main.maxParticles);
    }
    if (trails.bound > 0) owner.executor.accumulate(trails);
    const mostPoints = trails.bound * settings.maxPoints;
    owner.run(
      kernels.points,
      mostPoints,
      points,
      [trails, old[1]],
      Math.min(2 * mostPoints, owner.executor.capacity(this.segments.width)),
    );
    owner.block.ints[slot.movedSinceTrails] = 0;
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
    for (const stream of [this.trails[0], this.points[0]]) stream.clear();
  }

  dispose(): void {
    for (const stream of [...this.trails, ...this.points, this.orphans, this.knots, this.segments]) stream.dispose();
  }
}
