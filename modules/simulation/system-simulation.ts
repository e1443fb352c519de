import type { Pose } from '../base/pose';
import { type Blueprint, isSameBlueprint, needsRetiming } from '../compiler/blueprint';
import { programFor } from '../compiler/program';
import { shiftKernelOf } from '../compiler/shift-origin';
import type { Vector3 } from '../fields/values';
import { slot } from '../stack/slots';
import { isOneTick, ticksPerSecond } from '../stack/ticks';
import { Births } from './births';
import { DrawList } from './draw-list';
import { type EmitParams, hasWideOverrides } from './emit-params';
import { worldOrigin } from './emitter-poses';
import { EventRouter } from './event-router';
import { Handover, repeatsBursts } from './handover';
import { HostInputs, type Surroundings } from './host-inputs';
import type { Placement } from './placement';
import { RingFade } from './ring-fade';
import type { StepInputs } from './step-inputs';
import { SystemCore } from './system-core';
import { loadTrailCode, trailCode } from './trail-code';
import type { TrailSimulation } from './trails/trail-simulation';

/** So that making up for a rest never takes long. */
const longestRestSteps = 120;

/** Starts, steps and stops one system. It is the same code on either back end. */
export class SystemSimulation extends SystemCore {
  /** While it is empty and has no births to come, it may put off this many more steps. */
  private restLeft = 0;
  private stepsPutOff = 0;
  private isDrawnEmpty = false;
  isDisposed = false;
  readonly births: Births;
  readonly router = new EventRouter(this);
  readonly drawList: DrawList;
  trails?: TrailSimulation;
  /** Its `simulationSpeed`, except while a prewarm hurries it. */
  speed = 1;
  /** Most systems have neither, and a step that reads fewer objects misses the cache less often. */
  private handover?: Handover;
  private ringFade?: RingFade;
  private isSubEmitter = false;
  private readonly hostInputs: HostInputs;
  private wideOverrides = false;
  /** Whose values the block holds. */
  private written?: Blueprint;
  /** The length of the block before what modules feed. */
  private valueWords = 0;

  constructor(
    public placement: Placement,
    surroundings: Surroundings,
  ) {
    super(placement);
    this.hostInputs = new HostInputs(this.block, this.executor, surroundings);
    this.births = new Births(this, this.hostInputs.table);
    this.configure(placement);
    this.poses.settle();
    this.drawList = new DrawList(this);
  }

  /** It has nothing to show, and will have nothing until it is called upon. */
  get isResting(): boolean {
    return this.restLeft > 0;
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
    this.isSubEmitter = placement.blueprint.isSubEmitter;
    this.handover = repeatsBursts(placed.system) ? (this.handover ?? new Handover()) : undefined;
    if (!this.handover) this.forgetHandover();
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
    this.configureTrails();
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
    this.handover?.reset();
    const { floats } = this.block;
    floats[slot.speed] = this.speed = speed;
    this.scheduler.stepSeconds = this.placement.stepSeconds * speed;
    const { stepSeconds } = this.scheduler;
    floats[slot.ticksPerStep] = isOneTick(stepSeconds) ? 1 : stepSeconds * ticksPerSecond;
  }

  /** Everything stays where it is in the world. */
  moveOrigin(origin: Vector3): void {
    if (origin === this.poses.origin) return;
    this.block.floats.set(
      this.poses.origin.map((part, i) => part - origin[i]),
      slot.originShift,
    );
    this.poses.setOrigin((this.hostInputs.origin = origin));
    if (this.hostInputs.space === 'world' && this.particles.bound > 0)
      this.run(shiftKernelOf(this.program), this.particles, this.particles);
    this.trails?.shift();
  }

  reset(): void {
    this.restLeft = this.stepsPutOff = 0;
    this.ringFade = undefined;
    this.particles.dispose();
    this.particles = this.executor.createStream('columns', this.program.layout.columns.length);
    this.scheduler.reset();
    this.runs.resetIds();
    this.hostInputs.reset();
    this.router.reset();
    this.trails?.clear();
    this.moveOrigin(worldOrigin);
    this.forgetHandover();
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
    this.handover?.reset();
    this.ringFade = undefined;
    if (this.active && !this.isSubEmitter) this.scheduler.start(delay);
  }

  stop(): void {
    this.endRest();
    this.scheduler.emitting = false;
    if (this.program.trim) this.ringFade ??= new RingFade(this.placement.stepSeconds);
  }

  /** One step, over which the effect moves from one place to another. */
  step(from: StepInputs, to: StepInputs, stamp: number): void {
    if (this.ringFade?.step()) {
      this.ringFade = undefined;
      this.clear();
    }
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

    this.runStep(this.program.update, this.particles);
    this.block.ints[slot.movedSinceTrails] = 1;
    if (this.runs.count > 0) this.births.addScheduled();
    if (this.isSubEmitter) this.births.addRequested();
    if (this.events) this.router.afterStep(stamp);
    this.trails?.afterStep();
    if (scheduler.distance === 0 && this.isSpent) this.restLeft = Math.min(scheduler.steadySteps, longestRestSteps) | 0;
  }

  /** Moves the clock on with nothing born and nothing aged. */
  skip(steps: number): void {
    this.endRest();
    this.handover?.reset();
    this.scheduler.distance = 0;
    for (let i = 0; i < steps; i++) this.schedule();
    this.feed(steps, this.hostInputs.effectPose);
  }

  emit(params: EmitParams, count: number, at: StepInputs): void {
    if (hasWideOverrides(params) && !this.wideOverrides) {
      this.wideOverrides = true;
      this.configure(this.placement);
    }
    this.ringFade = undefined;
    this.standAt(at);
    this.router.dropEvents();
    this.births.addEmitted(params, count);
  }

  /** Readies the parameters for jobs between steps. */
  standAt(at: StepInputs): void {
    this.endRest();
    this.poses.writeStill(at);
    this.feed(0, at.effect);
  }

  /** `lag` is how many steps the drawn moment lies behind the state. */
  fillDrawRecords(at: StepInputs, lag: number): void {
    if (this.isResting && this.isDrawnEmpty) return;
    this.isDrawnEmpty = this.isResting;
    this.poses.writeStill(at);
    this.block.floats[slot.lag] = lag;
    this.drawList.fill(this.ringFade?.share ?? 1);
    this.trails?.fillSegments();
  }

  dispose(): void {
    this.isDisposed = true;
    for (const part of [this.particles, this.hostInputs.table, this.router, this.drawList, this.trails])
      part?.dispose();
  }

  /** One with a table is left out, since posing its mesh for many steps at once would stall a frame. */
  private get isSpent(): boolean {
    if (this.particles.bound > 0 || this.trails || this.isSubEmitter) return false;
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

  /** Trails that are switched on in an effect that had none begin when their code has come. No particle depends on them. */
  private configureTrails(): void {
    const { enabled } = this.system.trails;
    if (enabled && !trailCode) void loadTrailCode().then(() => this.isDisposed || this.configure(this.placement));
    if (!trailCode || trailCode.trailKind(this.system) === this.trails?.kind) return;
    this.trails?.dispose();
    this.trails = enabled ? new trailCode.TrailSimulation(this) : undefined;
  }

  private forgetHandover(): void {
    this.block.floats[slot.lifeSlack] = this.block.ints[slot.showsUnborn] = 0;
  }

  private writeTiming(): void {
    const { handover, scheduler, placement } = this;
    const { floats, ints } = this.block;
    if (handover) {
      handover.update(this.system, scheduler, this.isSubEmitter);
      floats[slot.lifeSlack] = handover.slack / placement.stepSeconds;
      ints[slot.showsUnborn] = Number(handover.replaces);
    }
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
}
