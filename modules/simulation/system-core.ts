import type { Kernel } from '../../shaders/language/kernel';
import { ParameterBlock } from '../compiler/parameter-block';
import { type Program, programFor } from '../compiler/program';
import type { System } from '../format/effect';
import { BirthRuns } from './birth-runs';
import { EmitterPoses } from './emitter-poses';
import { type Executor, type Job, noLimit, type Stream } from './executor';
import type { Placement } from './placement';
import { Scheduler } from './scheduler';

/** Shared by all systems, to spare garbage and the cache. */
const job = {} as { -readonly [Name in keyof Job]: Job[Name] };
const [oneTarget, twoTargets]: Stream[][] = [[], []];

/** One system's particles and parameters, and the running of kernels with them. The parts of a system share it. */
export class SystemCore {
  system: System;
  program: Program;
  particles: Stream;
  /** Of the last step, if anything reads them. */
  events?: Stream;
  /** It and all above it are switched on. */
  active = false;
  readonly executor: Executor;
  readonly block = new ParameterBlock();
  readonly poses = new EmitterPoses(this.block);
  readonly runs = new BirthRuns(this.block);
  readonly scheduler: Scheduler;
  protected stamp = 0;

  constructor({ blueprint, executor, key }: Placement) {
    this.system = blueprint.system;
    this.executor = executor;
    this.scheduler = new Scheduler(blueprint.system, key, this.runs);
    this.program = programFor(blueprint);
    this.particles = executor.createStream('columns', this.program.layout.columns.length);
  }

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

  private runJob(
    kernel: Kernel,
    items: Stream | number,
    targets: Stream[],
    lookups: readonly Stream[] | undefined,
    limit: number,
  ): void {
    job.kernel = kernel;
    job.parameters = this.block.ints;
    job.items = items;
    job.targets = targets;
    job.lookups = lookups;
    job.limit = limit;
    job.stamp = this.stamp;
    this.executor.run(job);
  }
}
