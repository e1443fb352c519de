import type { Rgba, Vector3 } from '../fields/values';
import type { Kernel } from '../../shaders/language/kernel';
import type { Backend, System } from '../format/effect';
import { BirthRuns } from './birth-runs';
import { DrawList } from './draw-list';
import { clearOverrides, type EmitParams, hasWideOverrides, writeOverrides } from './emit-params';
import { EmitterPoses } from './emitter-poses';
import { type Executor, type Job, noLimit, type Stream } from './executor';
import { HostInputs, type Surroundings } from './host-inputs';
import { worldOrigin } from './floating-origin';
import { Handover } from './handover';
import { EventRouter } from './event-router';
import type { Placement } from './placement';
import type { Pose } from '../base/pose';
import { type Blueprint, isSameBlueprint, needsRetiming } from '../compiler/blueprint';
import type { ParticleSnapshot } from '../compiler/inspect';
import { ParameterBlock } from '../compiler/parameter-block';
import { type Program, programFor } from '../compiler/program';
import { shiftKernelOf } from '../compiler/shift-origin';
import { slot } from '../stack/slots';
import { isOneTick, ticksPerSecond } from '../stack/ticks';
import { RingFade } from './ring-fade';
import { Scheduler } from './scheduler';
import type { StepInputs } from './step-inputs';
import { trailKind, TrailSimulation } from './trails/trail-simulation';

export interface SystemState {
  readonly name: string;
  readonly born: number;
  readonly alive: number;
  /** By id. */
  readonly particles: readonly ParticleSnapshot[];
}

export type Detail = 'counts' | 'particles';

/** A rate above 1 raises `maxParticles` with it, as far as this, which a GPU's buffers hold even with trails. */
const mostByRate = 10_000;

/** So that making up for a rest never takes long. */
const longestRestSteps = 120;

/** Shared by all systems, to spare garbage and the cache. */
const job = {} as { -readonly [Name in keyof Job]: Job[Name] };
const [oneTarget, twoTargets]: Stream[][] = [[], []];

/** One system's particles and the jobs that step them. It is the same code on either back end. */
export class SystemSimulation {
  /** While it is empty and has no births to come, it may put off this many more steps. */
  private restLeft = 0;
  private stepsPutOff = 0;
  private isDrawnEmpty = false;
  isDisposed = false;
  system!: System;
  /** It and all above it are switched on. */
  active = false;
  readonly backend: Backend;
  readonly executor: Executor;
  readonly block = new ParameterBlock();
  readonly scheduler: Scheduler;
  readonly router: EventRouter;
  readonly drawList: DrawList;
  particles: Stream;
  program: Program;
  trails?: TrailSimulation;
  /** Requests from parents, to be met in this system's next step. */
  readonly inbox: Stream[] = [];
  /** While it is thinned, births other than those of `emit` stop at this count. */
  room = noLimit;
  /** Its `simulationSpeed`, except while a prewarm hurries it. */
  speed = 1;
  private readonly handover = new Handover();
  private readonly runs = new BirthRuns(this.block);
  private readonly poses = new EmitterPoses(this.block);
  private readonly hostInputs: HostInputs;
  private readonly ringFade = new RingFade();
  private alpha = 1;
  private wideOverrides = false;
  /** Whose values the block holds. */
  private written?: Blueprint;
  /** The length of the block before what modules feed. */
  private valueWords = 0;
  private stamp = 0;
  private readonly tableList: Stream[];

  constructor(
    public placement: Placement,
    surroundings: Surroundings,
  ) {
    this.backend = placement.backend;
    this.executor = placement.executor;
    this.scheduler = new Scheduler(placement.blueprint.system, placement.key, this.runs);
    this.program = programFor(placement.blueprint);
    this.particles = this.executor.createStream('columns', this.program.layout.columns.length);
    this.hostInputs = new HostInputs(this.block, this.executor, surroundings);
    this.tableList = [this.hostInputs.table];
    this.router = new EventRouter(this);
    this.configure(placement);
    this.poses.settle();
    this.setTint([1, 1, 1, 1]);
    this.drawList = new DrawList(this);
  }

  /** It has nothing to show, and will have nothing until it is called upon. */
  get isResting(): boolean {
    return this.restLeft > 0;
  }

  /** The emitter in the world, as of the last job. */
  get pose(): Pose {
    return this.poses.current;
  }

  /** The point from which its kernels measure the world. */
  get origin(): Vector3 {
    return this.poses.origin;
  }

  /** In metres a second, over the last step. */
  get emitterSpeed(): number {
    const { floats } = this.block;
    const at = slot.emitterVelocity;
    return Math.sqrt(floats[at] ** 2 + floats[at + 1] ** 2 + floats[at + 2] ** 2);
  }

  /** Nothing is alive, and nothing more will be born unasked. */
  get finished(): boolean {
    return !this.scheduler.emitting && this.particles.bound === 0 && !this.trails?.bound;
  }

  /** Takes new settings and keeps the living particles. Only a new structure builds kernels. */
  configure(placement: Placement): void {
    this.endRest();
    const { placed, customSpace, key, stepSeconds } = (this.placement = placement);
    this.system = placed.system;
    this.active = placed.system.active && placed.ancestors.every(({ active }) => active);
    this.poses.stepsPerSecond = 1 / stepSeconds;
    const blueprint = {
      ...placement.blueprint,
      wideOverrides: this.wideOverrides,
      meetsMovers: this.hostInputs.meetsMovers,
      isRetimed: needsRetiming(placed.system, stepSeconds),
    };
    const isWritten = this.written && isSameBlueprint(blueprint, this.written);
    const program = isWritten ? this.program : programFor(blueprint);
    if (program !== this.program) this.particles.rearrange(program.layout.columnsFrom(this.program.layout));
    this.program = program;
    this.scheduler.configure(placed.system, key);
    this.hostInputs.stepSeconds = stepSeconds;
    this.hostInputs.configure(program.stack, placed.system);
    this.poses.configure(placed, customSpace);
    this.router.configure();
    if (trailKind(placed.system) !== this.trails?.kind) {
      this.trails?.dispose();
      this.trails = placed.system.trails.enabled ? new TrailSimulation(this) : undefined;
    }
    if (!isWritten) {
      program.stack.binder.write(this.block, blueprint);
      this.valueWords = this.block.length;
      this.written = blueprint;
    }
    this.block.ints[slot.systemKey] = key;
    this.block.floats[slot.stepSeconds] = stepSeconds;
    this.block.floats[slot.stepsPerSecond] = 1 / stepSeconds;
    this.setSpeed();
    this.feed(0, this.hostInputs.effectPose);
  }

  setSpeed(speed = this.system.main.simulationSpeed): void {
    this.endRest();
    this.handover.reset();
    const { floats } = this.block;
    floats[slot.speed] = this.speed = speed;
    this.scheduler.stepSeconds = this.placement.stepSeconds * speed;
    const { stepSeconds } = this.scheduler;
    floats[slot.ticksPerStep] = isOneTick(stepSeconds) ? 1 : stepSeconds * ticksPerSecond;
  }

  /** The emitter's place in the world, until the next call. */
  placeAt(at: StepInputs): ArrayLike<number> {
    return this.poses.placeAt(at);
  }

  /** Everything stays where it is in the world. */
  moveOrigin(origin: Vector3): void {
    if (origin === this.origin) return;
    this.block.floats.set(
      this.origin.map((part, i) => part - origin[i]),
      slot.originShift,
    );
    this.poses.setOrigin((this.hostInputs.origin = origin));
    if (this.hostInputs.space === 'world' && this.particles.bound > 0)
      this.run(shiftKernelOf(this.program), this.particles, this.particles);
    this.trails?.shift();
  }

  setTint(tint: Rgba): void {
    this.block.floats.set(tint, slot.tint);
    this.alpha = tint[3];
  }

  reset(): void {
    this.restLeft = this.stepsPutOff = 0;
    this.ringFade.cancel();
    this.particles.dispose();
    this.particles = this.executor.createStream('columns', this.program.layout.columns.length);
    this.scheduler.reset();
    this.runs.resetIds();
    this.hostInputs.reset();
    this.router.reset();
    this.trails?.clear();
    this.moveOrigin(worldOrigin);
    this.block.floats[slot.lifeSlack] = this.block.ints[slot.showsUnborn] = 0;
    this.block.floats.fill(0, slot.emitterVelocity, slot.emitterVelocity + 3);
    this.feed(0, this.hostInputs.effectPose);
  }

  clear(): void {
    this.particles.clear();
    this.trails?.clear();
  }

  /** Breaks trails and ribbons, which would otherwise stretch across the jump. */
  teleport(): void {
    this.block.ints[slot.teleports]++;
  }

  /** A sub-emitter waits for its parents. `delay` replaces the system's own. */
  start(delay?: number): void {
    this.endRest();
    this.poses.settle();
    this.handover.reset();
    this.ringFade.cancel();
    if (this.active && !this.placement.blueprint.isSubEmitter) this.scheduler.start(delay);
  }

  stop(): void {
    this.endRest();
    this.scheduler.emitting = false;
    if (this.program.trim) this.ringFade.start(this.placement.stepSeconds);
  }

  /** One step, over which the effect moves from one place to another. */
  step(from: StepInputs, to: StepInputs, stamp: number): void {
    if (this.ringFade.step()) this.clear();
    if (this.restLeft > 0 && from.place === to.place) {
      this.restLeft--;
      this.stepsPutOff++;
      return;
    }
    this.endRest();
    const { scheduler, hostInputs } = this;
    if (!hostInputs.meetsMovers && hostInputs.collidersMove(from.place !== to.place)) {
      hostInputs.meetsMovers = true;
      this.configure(this.placement);
    }
    this.poses.writeStep(from, to);
    scheduler.distance = this.poses.distance;
    this.schedule();
    this.writeTiming();
    this.feed(1, to.effect, this.block.length, from.place === to.place ? to.effect : from.effect);
    this.stamp = stamp;

    this.runJob(this.program.update, this.particles, this.stepTargets());
    this.block.ints[slot.movedSinceTrails] = 1;
    this.addBirths(this.program.birth, this.runs.count, this.tableList, this.room);
    this.meetRequests();
    this.router.afterStep(stamp);
    this.trails?.afterStep();
    if (scheduler.distance === 0 && this.isSpent) this.restLeft = Math.min(scheduler.steadySteps, longestRestSteps) | 0;
  }

  /** Moves the clock on with nothing born and nothing aged. */
  skip(steps: number): void {
    this.endRest();
    this.handover.reset();
    this.scheduler.distance = 0;
    for (let i = 0; i < steps; i++) this.schedule();
    this.feed(steps, this.hostInputs.effectPose);
  }

  emit(params: EmitParams, count: number, at: StepInputs): void {
    if (hasWideOverrides(params) && !this.wideOverrides) {
      this.wideOverrides = true;
      this.configure(this.placement);
    }
    this.ringFade.cancel();
    this.standAt(at);
    this.runs.begin();
    this.runs.add({ wanted: count, fraction: 1, fractionStep: 0, phase: this.scheduler.phase, phaseStep: 0 });
    this.runs.end();
    writeOverrides(this.block, params, this.hostInputs.space === 'world' ? this.origin : worldOrigin);
    this.router.dropEvents();
    this.addBirths(this.program.birth, count, this.tableList);
    clearOverrides(this.block);
  }

  /** Readies the parameters for jobs between steps. */
  standAt(at: StepInputs): void {
    this.endRest();
    this.poses.writeStill(at);
    this.feed(0, at.effect);
  }

  meetRequests(): void {
    if (this.inbox.length === 0) return;
    for (const requests of this.inbox.splice(0)) {
      this.addBirths(this.program.requestedBirth!, this.mostAlive, [this.hostInputs.table, requests], this.room);
    }
  }

  /** `lag` is how many steps the drawn moment lies behind the state. */
  fillDrawRecords(at: StepInputs, lag: number): void {
    if (this.isResting && this.isDrawnEmpty) return;
    this.isDrawnEmpty = this.isResting;
    this.poses.writeStill(at);
    this.block.floats[slot.lag] = lag;
    this.block.floats[slot.tint + 3] = this.alpha * this.ringFade.share;
    this.drawList.fill();
    this.trails?.fillSegments();
  }

  async read(at: StepInputs, detail: Detail): Promise<SystemState> {
    const { particles, system } = this;
    this.poses.writeStill(at);
    const inspected = detail === 'particles' ? this.drawList.inspect() : [];
    // The CPU's status is taken at once, since more steps may run before this resumes.
    const status = particles.refresh() ?? { ...particles.status };
    this.executor.submit();
    const [{ offered, count }, snapshots] = await Promise.all([status, inspected]);
    return { name: system.name, born: offered, alive: count, particles: [...snapshots] };
  }

  /** Runs a kernel with this system's parameters. */
  run(kernel: Kernel, items: Stream | number, target: Stream, lookups?: readonly Stream[], limit = noLimit): void {
    oneTarget[0] = target;
    this.runJob(kernel, items, oneTarget, lookups, limit);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const part of [this.particles, this.hostInputs.table, this.router, this.drawList, this.trails])
      part?.dispose();
  }

  private get mostAlive(): number {
    const { maxParticles } = this.system.main;
    if (this.program.trim) return maxParticles;
    return Math.max(maxParticles, Math.min(Math.ceil(maxParticles * this.scheduler.rate), mostByRate));
  }

  /** One with a table is left out, since posing its mesh for many steps at once would stall a frame. */
  private get isSpent(): boolean {
    if (this.particles.bound > 0 || this.trails || this.placement.blueprint.isSubEmitter) return false;
    return !this.scheduler.hasMore && this.hostInputs.table.bound === 0;
  }

  /** The steps are made up one by one, since the GPU finds out later than the CPU that it may rest, and must agree. */
  private endRest(): void {
    for (this.restLeft = 0; this.stepsPutOff > 0; this.stepsPutOff--) {
      this.schedule();
      this.feed(1, this.hostInputs.effectPose);
    }
  }

  private schedule(): void {
    this.block.length = this.valueWords;
    this.runs.begin();
    this.scheduler.step();
    this.runs.end();
  }

  private writeTiming(): void {
    const { handover, scheduler, placement } = this;
    const { floats, ints } = this.block;
    handover.update(this.system, scheduler, placement.blueprint.isSubEmitter);
    floats[slot.lifeSlack] = handover.slack / placement.stepSeconds;
    ints[slot.showsUnborn] = Number(handover.replaces);
    // The offset keeps the ends of common steps off the starts of ticks, where rounding could count one twice.
    const ticks = scheduler.time * ticksPerSecond + 0.371;
    floats[slot.tickPhase] = ticks - Math.floor(ticks);
  }

  /** What modules feed goes at `start`, after the values and any runs. */
  private feed(steps: number, effectPose: Pose, start = this.valueWords, previousPose = effectPose): void {
    const { hostInputs, scheduler, block } = this;
    block.length = start;
    block.floats[slot.loopPhase] = hostInputs.loopPhase = scheduler.phase;
    hostInputs.seconds = steps * scheduler.stepSeconds;
    hostInputs.time = scheduler.time;
    hostInputs.effectPose = effectPose;
    hostInputs.previousEffectPose = previousPose;
    hostInputs.feed();
  }

  /** A ring buffer takes its births first, and then drops as many of its oldest. */
  private addBirths(kernel: Kernel, count: number, lookups: readonly Stream[], room = noLimit): void {
    const { trim } = this.program;
    if (count === 0 || !this.active) return;
    const maxParticles = trim ? this.mostAlive : Math.min(this.mostAlive, room);
    this.runJob(
      kernel,
      Math.min(count, maxParticles),
      this.stepTargets(),
      lookups,
      trim ? 2 * maxParticles : maxParticles,
    );
    if (!trim) return;
    this.run(trim, this.particles, this.particles, [this.particles]);
    this.particles.assumeAtMost(maxParticles);
    this.block.ints[slot.movedSinceTrails] = 1;
  }

  private stepTargets(): Stream[] {
    const { events } = this.router;
    const list = events ? twoTargets : oneTarget;
    list[0] = this.particles;
    if (events) list[1] = events;
    return list;
  }

  private runJob(
    kernel: Kernel,
    items: Stream | number,
    targets: Stream[],
    lookups?: readonly Stream[],
    limit = noLimit,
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
