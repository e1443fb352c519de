import type { Kernel } from '../kernel/kernel';
import type { Backend, PlacedSystem, System } from '../prefab/effect';
import { BirthRuns } from './birth-runs';
import { clearOverrides, type EmitParams, writeOverrides } from './emit-params';
import { type Executor, type Job, noLimit, type Stream } from './executor';
import { Pose } from './pose';
import { decodeParticles, inspectWords, type ParticleSnapshot } from './program/inspect';
import { ParameterBlock } from './program/parameter-block';
import { drawRecord } from './program/present';
import { type Program, programFor } from './program/program';
import { slot } from './program/slots';
import { Scheduler } from './scheduler';

export interface SystemState {
  readonly name: string;
  readonly born: number;
  readonly alive: number;
  /** By id. */
  readonly particles: readonly ParticleSnapshot[];
}

export type Detail = 'counts' | 'particles';

export interface SystemSetup {
  readonly backend: Backend;
  readonly executor: Executor;
  /** Seeds every random value of the system. */
  readonly key: number;
  readonly stepSeconds: number;
}

/** One system's particles and the jobs that step them. It is the same code on either back end. */
export class SystemSimulation {
  readonly backend: Backend;
  readonly executor: Executor;
  readonly scheduler: Scheduler;
  /** Filled by `fillDrawRecords`. */
  readonly drawRecords: Stream;
  particles: Stream;
  private program: Program;
  private readonly block = new ParameterBlock();
  private readonly runs = new BirthRuns(this.block);
  private readonly ownPose = new Pose();
  private readonly poseInEffect = new Pose();
  /** As of the last step, so that an edited transform is a move like any other. */
  private readonly steppedPoseInEffect = new Pose();
  /** In the world, as of the last job. */
  readonly pose = new Pose();
  private readonly previousPose = new Pose();
  private readonly targets: Stream[] = [];
  /** Reused, to spare garbage. */
  private readonly job: { -readonly [Name in keyof Job]: Job[Name] };

  constructor(
    placed: PlacedSystem,
    private readonly setup: SystemSetup,
  ) {
    this.backend = setup.backend;
    this.executor = setup.executor;
    this.scheduler = new Scheduler(placed.system, setup.key, this.runs);
    this.program = programFor(placed.system);
    this.particles = this.executor.createStream('columns', this.program.layout.columns.length);
    this.drawRecords = this.executor.createStream('records', drawRecord.words);
    this.job = {
      kernel: this.program.update,
      parameters: this.block.ints,
      items: 0,
      targets: this.targets,
      limit: 0,
      stamp: 0,
    };
    this.configure(placed, setup.key);
  }

  get system(): System {
    return this.scheduler.system;
  }

  /** Nothing is alive, and nothing more will be born unasked. */
  get finished(): boolean {
    return !this.scheduler.emitting && this.particles.bound === 0;
  }

  /** Takes new settings and keeps the living particles. Only a new structure builds kernels. */
  configure({ system, ancestors }: PlacedSystem, key: number): void {
    const program = programFor(system);
    if (program !== this.program) this.particles.rearrange(program.layout.columnsFrom(this.program.layout));
    this.program = program;
    this.scheduler.system = system;
    this.scheduler.key = key;
    program.binder.write(this.block, system);
    this.block.ints[slot.systemKey] = key;
    this.block.floats[slot.stepSeconds] = this.setup.stepSeconds;
    this.block.floats[slot.stepsPerSecond] = 1 / this.setup.stepSeconds;

    this.poseInEffect.copy(this.ownPose.copy(Pose.of(system.transform)));
    for (const ancestor of ancestors.toReversed()) this.poseInEffect.applyParent(Pose.of(ancestor.transform));
  }

  reset(): void {
    this.particles.dispose();
    this.particles = this.executor.createStream('columns', this.program.layout.columns.length);
    this.scheduler.reset();
    this.runs.resetIds();
  }

  start(): void {
    this.steppedPoseInEffect.copy(this.poseInEffect);
    this.scheduler.start();
  }

  /** One step, over which the effect moves from one pose to another. */
  step(from: Pose, to: Pose, stamp: number): void {
    if (this.finished) return;
    this.writePoses(from, to, this.steppedPoseInEffect);
    this.steppedPoseInEffect.copy(this.poseInEffect);
    this.runs.begin();
    this.scheduler.step(this.setup.stepSeconds, this.pose.distanceTo(this.previousPose));
    this.runs.end();
    this.block.floats[slot.loopPhase] = this.scheduler.phase;
    this.job.stamp = stamp;
    this.run(this.program.update, this.particles, this.particles);
    this.run(this.program.birth, this.runs.count, this.particles, this.system.main.maxParticles);
  }

  emit(params: EmitParams, count: number, at: Pose): void {
    this.writePoses(at, at);
    this.runs.begin();
    this.runs.add(count, 1, 0, this.scheduler.phase, 0);
    this.runs.end();
    writeOverrides(this.block, params);
    this.run(this.program.birth, count, this.particles, this.system.main.maxParticles);
    clearOverrides(this.block);
  }

  /** `lag` is how many steps the drawn moment lies behind the state. */
  fillDrawRecords(at: Pose, lag: number): void {
    this.writePoses(at, at);
    this.block.floats[slot.lag] = lag;
    this.run(this.program.draw, this.particles, this.drawRecords);
  }

  async read(at: Pose, detail: Detail): Promise<SystemState> {
    const { particles, system } = this;
    const records = this.executor.createStream('records', inspectWords);
    this.writePoses(at, at);
    if (detail === 'particles') this.run(this.program.inspect, particles, records);
    // The CPU's status is taken at once, since more steps may run before this resumes.
    const status = particles.refresh() ?? { ...particles.status };
    const words = records.read();
    records.dispose();
    const [{ offered, count }, entries] = await Promise.all([status, words]);
    return { name: system.name, born: offered, alive: count, particles: decodeParticles(entries) };
  }

  dispose(): void {
    this.particles.dispose();
    this.drawRecords.dispose();
  }

  private writePoses(from: Pose, to: Pose, startInEffect = this.poseInEffect): void {
    // A system takes its place and turn from its parents, and its scale from itself alone.
    this.pose.copy(this.poseInEffect).applyParent(to).takeScale(this.ownPose);
    this.previousPose.copy(startInEffect).applyParent(from).takeScale(this.ownPose).alignWith(this.pose);
    this.block.floats.set(this.pose.values, slot.pose);
    this.block.floats.set(this.previousPose.values, slot.previousPose);
  }

  private run(kernel: Kernel, items: Stream | number, target: Stream, limit = noLimit): void {
    const { job } = this;
    job.kernel = kernel;
    job.parameters = this.block.ints;
    job.items = items;
    job.limit = limit;
    this.targets[0] = target;
    this.executor.run(job);
  }
}
