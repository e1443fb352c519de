import type { Kernel } from '../../shaders/language/kernel';
import type { Program } from '../compiler/program';
import type { Rgba } from '../fields/values';
import type { System } from '../format/effect';
import { slot } from '../stack/slots';
import { isOneTick, ticksPerSecond } from '../stack/ticks';
import { EmitterPoses } from './emitter-poses';
import { type Executor, type Job, noLimit, type Stream } from './executor';
import type { Surroundings } from './host-inputs';
import { parameters } from './parameters';
import type { SystemPlan } from './plan/system-plan';
import { Scheduler } from './scheduler';
import type { Timeline } from './timeline';

/** What the systems of one instance share. */
export interface EffectContext extends Surroundings {
  readonly timeline: Timeline;
  tint: Rgba;
  /** Multiplies the tint's alpha. */
  fade: number;
}

/** Shared by all systems, to spare garbage and the cache. */
const job = {} as { -readonly [Name in keyof Job]: Job[Name] };
const [oneTarget, twoTargets]: Stream[][] = [[], []];

/** One system of one instance: its particles and its clock, and the running of kernels. The parts of a system share it. */
export class SystemCore {
  readonly particles: Stream;
  /** Of the last step, if anything reads them. */
  events: Stream | undefined = undefined;
  readonly scheduler: Scheduler;
  readonly poses: EmitterPoses;
  /** Its `simulationSpeed`, except while a prewarm hurries it. */
  speed = 1;
  protected stamp = 0;
  protected teleports = 0;
  protected handover: { readonly slack: number; readonly replaces: boolean } | undefined = undefined;
  private movedSinceTrails = 0;

  constructor(
    public plan: SystemPlan,
    readonly surroundings: EffectContext,
  ) {
    this.scheduler = new Scheduler(plan.schedule);
    this.poses = new EmitterPoses(plan);
    this.particles = plan.executor.createStream('columns', plan.program.layout.columns.length);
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
    parameters.ints[slot.movedSinceTrails] = this.movedSinceTrails = Number(hasMoved);
  }

  /** With the parameters as they stand. */
  run(kernel: Kernel, items: Stream | number, target: Stream, lookups?: readonly Stream[], limit = noLimit): void {
    oneTarget[0] = target;
    this.runJob(kernel, items, oneTarget, lookups, limit);
  }

  /** For a kernel that writes particles, and their events too. */
  runStep(kernel: Kernel, items: Stream | number, lookups?: readonly Stream[], limit = noLimit): void {
    const { events } = this;
    const targets = events ? twoTargets : oneTarget;
    targets[0] = this.particles;
    if (events) targets[1] = events;
    this.runJob(kernel, items, targets, lookups, limit);
  }

  /** Writes the parameters that every kind of job may read, apart from the poses. */
  protected writeClock(): void {
    const { plan, scheduler, handover } = this;
    const { ints, floats } = parameters;
    ints[slot.systemKey] = scheduler.key;
    floats[slot.stepSeconds] = plan.stepSeconds;
    floats[slot.stepsPerSecond] = 1 / plan.stepSeconds;
    floats[slot.speed] = this.speed;
    floats[slot.ticksPerStep] = isOneTick(scheduler.stepSeconds) ? 1 : scheduler.stepSeconds * ticksPerSecond;
    // The offset keeps the ends of common steps off the starts of ticks, where rounding could count one twice.
    const ticks = scheduler.time * ticksPerSecond + 0.371;
    floats[slot.tickPhase] = ticks - Math.floor(ticks);
    floats[slot.lifeSlack] = handover ? handover.slack / plan.stepSeconds : 0;
    ints[slot.showsUnborn] = handover?.replaces ? 1 : 0;
    floats[slot.loopPhase] = scheduler.phase;
    ints[slot.teleports] = this.teleports;
    ints[slot.movedSinceTrails] = this.movedSinceTrails;
  }

  private runJob(
    kernel: Kernel,
    items: Stream | number,
    targets: Stream[],
    lookups: readonly Stream[] | undefined,
    limit: number,
  ): void {
    job.kernel = kernel;
    job.settings = this.plan.settings;
    job.items = items;
    job.targets = targets;
    job.lookups = lookups;
    job.limit = limit;
    job.stamp = this.stamp;
    this.plan.executor.run(job);
  }
}
