import { hashText } from '../../shaders/language/hash';
import { shiftKernelOf } from '../compiler/shift-origin';
import type { Vector3 } from '../fields/values';
import { slot } from '../stack/slots';
import { birthRuns } from './birth-runs';
import { Births } from './births';
import { type EmitParams, hasWideOverrides } from './emit-params';
import { placeAt, worldOrigin } from './emitter-poses';
import { EventRouter } from './event-router';
import { Handover } from './handover';
import { HostInputs, type Readers } from './host-inputs';
import { parameters } from './parameters';
import type { SystemPlan } from './plan/system-plan';
import { RingFade } from './ring-fade';
import type { StepInputs } from './step-inputs';
import { type EffectContext, SystemCore } from './system-core';
import { loadTrailCode, trailCode } from './trail-code';
import type { TrailSimulation } from './trails/trail-simulation';

/** So that making up for a rest never takes long. */
const longestRestSteps = 120;

/** Starts, steps and stops one system. It is the same code on either back end. */
export class SystemSimulation extends SystemCore {
  /** While it is empty and has no births to come, it may put off this many more steps. */
  private restLeft = 0;
  private stepsPutOff = 0;
  isDisposed = false;
  readonly births = new Births(this);
  trails: TrailSimulation | undefined = undefined;
  /** Most systems have none of these, and a step that reads fewer objects misses the cache less often. */
  declare protected handover: Handover | undefined;
  private ringFade: RingFade | undefined = undefined;
  hostInputs: HostInputs | undefined = undefined;
  readonly router = new EventRouter(this);

  constructor(plan: SystemPlan, surroundings: EffectContext) {
    super(plan, surroundings);
    this.adopt(plan);
  }

  /** It has nothing to show, and will have nothing until it is called upon. */
  get isResting(): boolean {
    return this.restLeft > 0;
  }

  /** Nothing is alive, and nothing more will be born unasked. */
  get finished(): boolean {
    return !this.scheduler.emitting && this.particles.bound === 0 && !this.trails?.bound;
  }

  /** Where its emitter is drawn, in the world, until the next call. */
  get place(): Float64Array {
    return placeAt(this.plan, this.surroundings.timeline.now);
  }

  /** Takes new settings and keeps the living particles. */
  configure(plan: SystemPlan): void {
    const next = plan.like(this.plan);
    if (next !== this.plan) this.adopt(next);
  }

  /** Seeds every random value of the system. */
  seed(text: string, seed: number): void {
    this.scheduler.key = hashText(text, seed);
  }

  setSpeed(speed = this.plan.schedule.speed): void {
    this.endRest();
    this.handover?.wake();
    this.speed = speed;
    this.scheduler.stepSeconds = this.plan.stepSeconds * speed;
  }

  /** Everything stays where it is in the world. */
  moveOrigin(origin: Vector3): void {
    const { poses, plan, particles } = this;
    if (origin === poses.origin) return;
    parameters.length = slot.words;
    for (let i = 0; i < 3; i++) parameters.floats[slot.originShift + i] = poses.origin[i] - origin[i];
    poses.origin = origin;
    if (plan.space === 'world' && particles.bound > 0) this.run(shiftKernelOf(plan.program), particles, particles);
    this.trails?.shift();
  }

  reset(): void {
    this.restLeft = this.stepsPutOff = this.births.nextId = this.births.requested = 0;
    this.ringFade = undefined;
    this.particles.reset();
    this.scheduler.reset();
    this.hostInputs?.reset();
    this.router.reset();
    this.trails?.clear();
    this.handover?.reset();
    this.poses.origin = worldOrigin;
    this.poses.forgetMove();
    this.setSpeed();
  }

  clear(): void {
    this.particles.clear();
    this.trails?.clear();
  }

  /** Breaks trails and ribbons, which would otherwise stretch across the jump. */
  teleport(): void {
    this.teleports = (this.teleports + 1) & 0x3fffffff;
  }

  /** A sub-emitter waits for its parents. `delay` replaces the system's own. */
  start(delay?: number): void {
    const { plan } = this;
    this.endRest();
    this.poses.settle(plan);
    this.handover?.wake();
    this.ringFade = undefined;
    if (plan.active && !plan.isSubEmitter) this.scheduler.start(delay);
  }

  stop(): void {
    this.endRest();
    this.scheduler.emitting = false;
    if (this.program.trim) this.ringFade ??= new RingFade(this.plan.stepSeconds);
  }

  /** One step, over which the effect moves from one place to another. */
  step(from: StepInputs, to: StepInputs, stamp: number): void {
    const { scheduler, poses, births } = this;
    if (this.ringFade?.step()) {
      this.ringFade = undefined;
      this.clear();
    }
    poses.measure(this.plan, from, to);
    if (this.restLeft > 0) {
      this.restLeft--;
      this.stepsPutOff++;
      return;
    }
    if (this.stepsPutOff > 0) this.endRest();
    if (this.plan.awaitsMovers && this.hostInputs!.collidersMove(from.place !== to.place))
      this.adopt(this.plan.with('meetsMovers'));
    const { plan } = this;
    scheduler.distance = poses.distance;
    this.schedule();
    this.handover?.update(plan.system, scheduler, plan.isSubEmitter);
    const hasBirths = birthRuns.count > 0 || births.requested > 0;
    if (hasBirths || this.particles.bound > 0 || this.trails?.isEmpty === false) {
      this.writeClock();
      poses.writeStep(plan, from, to);
      this.feed(1, from, to, hasBirths ? 'newborn' : 'living');
      this.stamp = stamp;
      this.runStep(plan.program.update, this.particles);
      this.noteMoved(true);
      if (birthRuns.count > 0) births.addScheduled();
      if (births.requested > 0) births.addRequested();
      if (this.events) this.router.afterStep(stamp);
      this.trails?.afterStep();
    } else {
      this.feed(1, from, to, 'none');
      if (!plan.isSubEmitter && !scheduler.hasMore)
        this.restLeft = Math.min(scheduler.steadySteps, longestRestSteps) | 0;
    }
    poses.settle(plan);
  }

  /** Moves the clock on with nothing born and nothing aged. */
  skip(steps: number): void {
    const { stepped } = this.surroundings.timeline;
    this.endRest();
    this.handover?.wake();
    this.scheduler.distance = 0;
    for (let i = 0; i < steps; i++) this.schedule();
    this.feed(steps, stepped, stepped, 'none');
  }

  emit(params: EmitParams, count: number, at: StepInputs): void {
    if (hasWideOverrides(params)) this.configure(this.plan.with('wideOverrides'));
    this.ringFade = undefined;
    this.prepareToSpawn(at);
    this.router.dropEvents();
    this.births.addEmitted(params, count);
  }

  /** Writes the parameters for births between steps. */
  prepareToSpawn(at: StepInputs): void {
    this.endRest();
    this.prepareToList(at, 0);
    this.feed(0, at, at, 'newborn');
  }

  /** Writes the parameters for the drawn moment. They hold until another system writes its own. */
  prepareToDraw(): void {
    const { now, clock } = this.surroundings.timeline;
    this.prepareToList(now, clock.lag);
  }

  /** Likewise for a moment that lies so many steps behind the state. */
  prepareToList(at: StepInputs, lag: number): void {
    const { tint, fade } = this.surroundings;
    const { floats } = parameters;
    parameters.length = this.plan.fixedWords;
    this.writeClock();
    this.poses.writeStill(this.plan, at);
    floats[slot.lag] = lag;
    for (let i = 0; i < 3; i++) floats[slot.tint + i] = tint[i];
    floats[slot.tint + 3] = tint[3] * fade * (this.ringFade?.share ?? 1);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const part of [this.particles, this.hostInputs?.table, this.router, this.trails]) part?.dispose();
  }

  private adopt(plan: SystemPlan): void {
    const { program, placed } = this.plan;
    const { stepped } = this.surroundings.timeline;
    this.endRest();
    if (plan.program !== program) this.particles.rearrange(plan.program.layout.columnsFrom(program.layout));
    const mayNeedFiles = !this.hostInputs || plan.system.shape !== placed.system.shape;
    this.plan = plan;
    this.handover = plan.repeatsBursts ? (this.handover ?? new Handover()) : undefined;
    if (plan.feeds.length > 0) this.hostInputs ??= new HostInputs(this);
    this.scheduler.configure(plan.schedule);
    this.router.configure();
    this.configureTrails();
    this.setSpeed();
    // This starts them loading.
    if (mayNeedFiles) this.feed(0, stepped, stepped, 'newborn');
  }

  /** The steps are made up one by one, since the GPU finds out later than the CPU that it may rest, and must agree. */
  private endRest(): void {
    for (this.restLeft = 0; this.stepsPutOff > 0; this.stepsPutOff--) {
      const { stepped } = this.surroundings.timeline;
      this.schedule();
      this.feed(1, stepped, stepped, 'none');
    }
  }

  private schedule(): void {
    birthRuns.begin(this.plan.fixedWords);
    this.scheduler.step();
    this.births.takeIds();
  }

  private feed(steps: number, from: StepInputs, to: StepInputs, readers: Readers): void {
    const { hostInputs } = this;
    if (!hostInputs) return;
    hostInputs.feed(steps, from, to, readers);
    if (hostInputs.table) this.births.lookups = hostInputs.table.lookups;
  }

  /** Trails that are switched on in an effect that had none begin when their code has come. No particle depends on them. */
  private configureTrails(): void {
    const { enabled } = this.system.trails;
    if (enabled && !trailCode) void loadTrailCode().then(() => this.isDisposed || this.configureTrails());
    if (!trailCode || trailCode.trailKind(this.system) === this.trails?.kind) return;
    this.trails?.dispose();
    this.trails = enabled ? new trailCode.TrailSimulation(this) : undefined;
  }
}
