import { memoized } from '../../base/memoized';
import type { Kernel } from '../../../shaders/language/kernel';
import type { System } from '../../format/effect';
import type { Program } from '../../compiler/program';
import { type JobShape, noLimit, type Stream } from '../executor';
import type { SystemState } from '../system-state';
import { type GrowthKernels, growthKernels, shiftKernels } from './trail-growth';
import { keepsOrphanTrails, splitsRibbons, trailMode } from '../../compiler/trail-marks';
import { pointWords, trailWordsOf } from './trail-records';
import { keptLooksOf, segmentWordsOf } from '../../compiler/trail-segment';
import { bladeSegments } from './blade-segments';
import { BladeTrail, mostBladePoints } from './blade-trail';
import { spanKernel, spanWordsOf, trailSegments } from './trail-segments';
import { knotKernel, knotWordsOf, parentKeysKernel, ribbonSegments } from './ribbon-segments';
import { sorterFor } from '../sorting/sorter-for';

export { trailStyle } from '../../compiler/trail-style';

const segmentsByMode = { perParticle: trailSegments, ribbon: ribbonSegments, blade: bladeSegments };

export const segmentRecordOf = memoized((program: Program) =>
  segmentsByMode[program.stack.blueprint.system.trails.mode](program),
);

const [growthOf, knotsOf, parentKeysOf] = [memoized(growthKernels), memoized(knotKernel), memoized(parentKeysKernel)];

const [spansOf, shiftsOf] = [memoized(spanKernel), memoized(shiftKernels)];
const [oneLookup, lookups]: Stream[][] = [[], []];

/** Returns the one that is now first. */
function swap(pair: Stream[]): Stream {
  const second = pair[1];
  pair[1] = pair[0];
  return (pair[0] = second);
}

/** Equal for settings that can go on with the same points. */
export function trailKind(system: System): string | undefined {
  const mode = trailMode(system);
  return (
    mode && [mode, system.trails.worldSpace, splitsRibbons(system), segmentWordsOf(system), keptLooksOf(system)].join()
  );
}

/** Every job that the trails of so many particles may run. */
export function trailShapesOf(program: Program, system: System, mostItems: number): JobShape[] {
  const segments = segmentRecordOf(program).kernel;
  if (system.trails.mode === 'blade') return [{ kernel: segments, mostItems: mostBladePoints(system) }];
  if (system.trails.mode === 'ribbon') {
    const sorting = splitsRibbons(system) ? [parentKeysOf(program), 'sort' as const] : [];
    return [knotsOf(program), ...sorting, segments].map((kernel) => ({ kernel, mostItems }));
  }
  const { living, orphans, points } = growthOf(program);
  const mostPoints = mostItems * system.trails.maxPoints * (orphans ? 2 : 1);
  const mostWords = mostPoints * Math.max(pointWords, segmentWordsOf(system));
  const kernels = [living, ...Object.values(orphans ?? {}), points, spansOf(program), segments, ...shiftsOf(program)];
  return kernels.map((kernel) => ({ kernel, mostItems, mostWords }));
}

/** Those of its kernels that run in every frame and read settings. */
export function busyTrailKernelsOf(program: Program, { trails }: System): Kernel[] {
  const segments = segmentRecordOf(program).kernel;
  return trails.mode === 'perParticle' ? [growthOf(program).living, segments] : [segments];
}

export type Trails = TrailSimulation | BladeTrail;

export function trailsOf(owner: SystemState): Trails {
  const { system } = owner;
  return system.trails.mode === 'blade' ? new BladeTrail(owner, trailKind(system)) : new TrailSimulation(owner);
}

/** The trails or ribbons of one system. */
export class TrailSimulation {
  readonly kind: string | undefined;
  /** Each pair is the last step's and the one before. */
  private readonly trails: Stream[];
  private readonly points: Stream[];
  private readonly ages: Stream[];
  private readonly orphans: Stream;
  /** For drawing: a span for each trail, or a knot for each particle of a ribbon. */
  private readonly knots: Stream;
  /** For ribbons that are split: the knots in order of birth, and the key of each one's parent. */
  private readonly unsorted?: { readonly knots: Stream; readonly keys: Stream };
  private readonly isPerParticle: boolean;
  private readonly mostPoints: number;
  /** While the last step's points have yet to be laid out: a bound on them. */
  private pointsDue: number | undefined = undefined;
  private program?: Program;
  private kernels!: GrowthKernels;

  constructor(private readonly owner: SystemState) {
    const records = (width: number): Stream => owner.executor.createStream('records', width);
    const trailWords = trailWordsOf(owner.system);
    this.kind = trailKind(owner.system);
    this.trails = [records(trailWords), records(trailWords)];
    this.points = [records(pointWords), records(pointWords)];
    this.ages = this.points.map(() => owner.executor.createStream('columns', 1));
    this.orphans = records(trailWords);
    this.isPerParticle = trailMode(owner.system) === 'perParticle';
    this.knots = records(this.isPerParticle ? spanWordsOf(owner.system) : knotWordsOf(owner.system));
    if (splitsRibbons(owner.system))
      this.unsorted = { knots: records(this.knots.width), keys: owner.executor.createStream('columns', 1) };
    this.mostPoints = Math.min(owner.executor.capacity(segmentWordsOf(owner.system)), noLimit);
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

  /** A bound on the draw records that it has. */
  get mostSegments(): number {
    return this.isPerParticle ? (this.pointsDue ?? this.points[0].bound) : this.owner.particles.bound;
  }

  afterStep(): void {
    const { owner, orphans } = this;
    if (!this.isPerParticle) return;
    this.layOutPoints();
    if (this.program !== owner.program) this.kernels = growthOf((this.program = owner.program));
    const { kernels } = this;
    const oldTrails = this.trails[0];
    this.lookUp();
    const trails = swap(this.trails);
    owner.run(kernels.living, owner.particles, trails, lookups);
    if (kernels.orphans) {
      owner.run(kernels.orphans.runOut, oldTrails, orphans, lookups);
      owner.run(kernels.orphans.bereave, owner.events!, orphans, lookups);
      oneLookup[0] = orphans;
      owner.run(kernels.orphans.join, orphans, trails, oneLookup, 2 * owner.plan.maxParticles);
    }
    if (trails.bound > 0) owner.executor.accumulate(trails);
    this.pointsDue = Math.min(trails.total ?? Infinity, trails.bound * owner.system.trails.maxPoints);
    // The CPU knows their count already, and puts the work off, so that drawing finds them in the cache.
    if (trails.total === undefined) this.layOutPoints();
    owner.noteMoved(false);
  }

  /** Takes points that lie in the world over to a new origin. */
  shift(): void {
    const { trails, main } = this.owner.system;
    if (this.trails[0].bound === 0 || !(trails.worldSpace || main.simulationSpace === 'world')) return;
    this.layOutPoints();
    [this.trails, this.points].forEach((pair, i) => {
      const [shifted, old] = pair.reverse();
      this.owner.run(shiftsOf(this.owner.program)[i], old, shifted, [old]);
    });
  }

  /** With the kernel of `segmentRecordOf`. */
  writeSegments(kernel: Kernel, into: Stream): void {
    const { owner, knots, unsorted } = this;
    if (this.isPerParticle) {
      this.layOutPoints();
      this.lookUp();
      owner.run(spansOf(owner.program), lookups[0], knots, lookups);
      lookups[0] = knots;
      return owner.run(kernel, this.points[0], into, lookups);
    }
    owner.run(knotsOf(owner.program), owner.particles, unsorted?.knots ?? knots);
    if (unsorted) {
      owner.run(parentKeysOf(owner.program), owner.particles, unsorted.keys);
      knots.clear();
      sorterFor(owner.executor).sort(unsorted.keys, unsorted.knots, knots);
    }
    oneLookup[0] = knots;
    owner.run(kernel, knots, into, oneLookup);
  }

  clear(): void {
    this.pointsDue = undefined;
    this.trails[0].clear();
    this.points[0].clear();
    this.ages[0].clear();
  }

  dispose(): void {
    const unsorted = Object.values(this.unsorted ?? {});
    for (const stream of [...this.trails, ...this.points, ...this.ages, this.orphans, this.knots, ...unsorted])
      stream.dispose();
  }

  private layOutPoints(): void {
    const { pointsDue } = this;
    if (pointsDue === undefined) return;
    this.pointsDue = undefined;
    this.lookUp();
    const limit = Math.min(2 * pointsDue, this.mostPoints);
    this.owner.run(this.kernels.points, pointsDue, swap(this.points), lookups, limit, swap(this.ages));
  }

  private lookUp(): void {
    lookups[0] = this.trails[0];
    lookups[1] = this.points[0];
    lookups[2] = this.ages[0];
  }
}
