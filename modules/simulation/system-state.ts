import type { Kernel } from '../../shaders/language/kernel';
import type { GameSurface } from '../assets/assets';
import type { Pose } from '../base/pose';
import type { Program } from '../compiler/program';
import type { Vector3 } from '../fields/values';
import type { System } from '../format/effect';
import { slot } from '../stack/slots';
import type { FeedContext } from '../stack/module';
import { type Executor, noLimit, type Stream } from './executor';
import type { GroundTable } from './ground-table';
import { parameters } from './parameters';
import type { Feed } from './plan/feeds';
import type { SystemPlan } from './plan/system-plan';
import { systemRows } from './rows';
import type { ShapeTable } from './shape-table';
import type { Timeline } from './timeline';

export const worldOrigin: Vector3 = [0, 0, 0];

/** What lies outside an effect, shared by its systems. `moves` is there only during a step. */
export type Surroundings = Pick<FeedContext, 'assets' | 'meshes'> & {
  -readonly [Name in 'world' | 'moves']: FeedContext[Name];
} & {
  /** By the name of the system that emits from each. */
  gameSurfaces: Map<string, GameSurface> | undefined;
};

/**
 * All that one system of one instance has of its own, in one small object and one row, and the running of kernels on it.
 * The files that keep each part are named beside it.
 */
export class SystemState {
  readonly row = systemRows.add(this);
  readonly particles: Stream;
  /** Of the last step, if anything reads them. */
  events: Stream | undefined = undefined;
  protected stamp = 0;
  protected movedSinceTrails = 0;
  /** Since its last reset, `emit`, an edit or a prewarm's longer steps have done what its tuned kernels do not allow for. */
  hasStrayed = false;

  // scheduler.ts and handover.ts
  emitting = false;
  /** Whether emission ran out in the last step. */
  hasJustEnded = false;
  /** No burst is near for this many more steps. */
  quietSteps = 0;
  /** The last step's newborns replace particles that are gone from the state, so they are drawn from its start. */
  showsUnborn = false;

  // emitter-poses.ts
  /** The point from which its kernels measure the world. */
  origin = worldOrigin;
  /** Within the effect, as of the last step, so that an edited transform is a move like any other. */
  steppedPose: Pose;
  steppedSpace: Pose | undefined;
  /** In the last step. */
  hasMoved = false;

  // births.ts
  /** So many of the streams in `inbox` hold requests from parents, to be met in its next step. */
  requested = 0;
  inbox: Stream[] | undefined = undefined;
  /** While it is thinned, births other than those of `emit` stop at this count. */
  room: number | undefined = undefined;

  // host-inputs.ts
  table: ShapeTable | undefined = undefined;
  ground: GroundTable | undefined = undefined;
  steppedFeeds: readonly Feed[] | undefined = undefined;

  constructor(
    public plan: SystemPlan,
    readonly timeline: Timeline,
    readonly surroundings: Surroundings,
  ) {
    this.particles = plan.executor.createStream('columns', plan.program.layout.columns.length);
    this.steppedPose = plan.poseInEffect;
    this.steppedSpace = plan.spaceInEffect;
  }

  get system(): System {
    return this.plan.system;
  }
  get program(): Program {
    return this.plan.program;
  }
  get executor(): Executor {
    return this.plan.executor;
  }

  /** Says whether particles have moved in their stream since the trails were last built. */
  noteMoved(hasMoved: boolean): void {
    parameters.ints[slot.movedSinceTrails] = this.movedSinceTrails = hasMoved ? 1 : 0;
  }

  /** With the parameters as they stand. */
  run(
    kernel: Kernel,
    items: Stream | number,
    target: Stream,
    lookups?: readonly Stream[],
    limit = noLimit,
    second?: Stream,
  ): void {
    const { plan } = this;
    const settings = this.hasStrayed ? plan.settings : plan.tuned;
    plan.executor.run(kernel, settings, items, target, second, lookups, limit, this.stamp);
  }

  /** For a kernel that writes particles, and their events too. */
  runStep(kernel: Kernel, items: Stream | number, lookups?: readonly Stream[], limit = noLimit): void {
    const read = this.ground?.after(lookups, this.plan.noTable[0]) ?? lookups;
    this.run(kernel, items, this.particles, read, limit, this.events);
  }
}
