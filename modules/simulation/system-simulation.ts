import { hashText } from '../../shaders/language/hash';
import { shiftKernelOf } from '../compiler/shift-origin';
import type { Vector3 } from '../fields/values';
import { slot } from '../stack/slots';
import { writeTint } from './adjustments';
import { birthRuns } from './birth-runs';
import { addEmitted, addRequested, addScheduled, resetBirths, takeIds } from './births';
import { type EmitParams, hasWideOverrides } from './emit-params';
import {
  forgetMove,
  holdsPosesOf,
  measureMove,
  placeAt,
  settle,
  writePoses,
  writeScales,
  writeStep,
} from './emitter-poses';
import { EventRouter } from './event-router';
import { forgetHandover, stepHandover, writeHandover } from './handover';
import { collidersMove, feed, resetFeeds } from './host-inputs';
import { parameters } from './parameters';
import type { SystemPlan } from './plan/system-plan';
import { RingFade } from './ring-fade';
import { systemRows } from './rows';
import {
  clock,
  clockOf,
  glide,
  hasMore,
  resetClock,
  startClock,
  steadySteps,
  stepClock,
  writeClock,
} from './scheduler';
import { StepInputs } from './step-inputs';
import { type Surroundings, SystemState, worldOrigin } from './system-state';
import type { Timeline } from './timeline';
import { trailCode } from './trail-code';
import type { Trails } from './trails/trail-simulation';

/** So that making up for a rest never takes long. */
const longestRestSteps = 120;
/** For a feed that no kernel reads. */
const nowhere = new StepInputs();

/** Starts, steps and stops one system. It is the same code on either back end. */
export class SystemSimulation extends SystemState {
  /** Counts every change of plan and every disposal, of any system. */
  static changes = 0;

  /** While it is empty and has no births to come, it may put off this many more steps. */
  private restLeft = 0;
  private stepsPutOff = 0;
  private teleports = 0;
  isDisposed = false;
  trails: Trails | undefined = undefined;
  private ringFade: RingFade | undefined = undefined;
  readonly router = new EventRouter(this);

  constructor(plan: SystemPlan, timeline: Timeline, surroundings: Surroundings) {
    super(plan, timeline, surroundings);
    this.setRate(1);
    this.adopt(plan, true);
  }

  /** It has nothing to show, and will have nothing until it is called upon. */
  get isResting(): boolean {
    return this.restLeft > 0;
  }

  /** Nothing is alive, and nothing more will be born unasked. */
  get finished(): boolean {
    return !this.emitting && this.particles.bound === 0 && !this.trails?.bound;
  }

  /** Where its emitter is drawn, in the world, until the next call. */
  get place(): Float64Array {
    return placeAt(this.plan, this.timeline.now);
  }

  /** How long it has played, at the drawn moment. */
  get drawnSeconds(): number {
    return clockOf(this, clock.time) - this.timeline.lag * clockOf(this, clock.stepSeconds);
  }

  /** See `prefetched`. */
  prefetch(): number {
    return this.restLeft > 0 ? 0 : systemRows.prefetch(this.row) | this.particles.prefetch();
  }

  /** Takes new settings and keeps the living particles. */
  configure(plan: SystemPlan): void {
    const next = plan.like(this.plan);
    if (next === this.plan) return;
    SystemSimulation.changes++;
    this.adopt(next, next.system.shape !== this.system.shape);
  }

  /** Seeds every random value of the system. */
  seed(text: string, seed: number): void {
    systemRows.numbers[this.row + clock.key] = hashText(text, seed);
  }

  setRate(rate: number): void {
    systemRows.numbers[this.row + clock.rate] = rate;
  }

  setSpeed(speed = this.plan.schedule.speed): void {
    this.endRest();
    this.quietSteps = 0;
    this.hasStrayed ||= speed !== this.plan.schedule.speed;
    systemRows.numbers[this.row + clock.speed] = speed;
    systemRows.numbers[this.row + clock.stepSeconds] = this.plan.stepSeconds * speed;
  }

  /** Everything stays where it is in the world. */
  moveOrigin(origin: Vector3): void {
    const { plan, particles } = this;
    if (origin === this.origin) return;
    parameters.length = slot.words;
    for (let i = 0; i < 3; i++) parameters.floats[slot.originShift + i] = this.origin[i] - origin[i];
    this.origin = origin;
    if (plan.space === 'world' && particles.bound > 0) this.run(shiftKernelOf(plan.program), particles, particles);
    this.trails?.shift();
  }

  reset(): void {
    this.restLeft = this.stepsPutOff = 0;
    this.ringFade = undefined;
    this.origin = worldOrigin;
    this.particles.reset();
    this.hasStrayed = false;
    if (this.program.requests.length > 0 || this.events) this.router.reset();
    this.trails?.clear();
    resetClock(this);
    resetBirths(this);
    resetFeeds(this);
    forgetHandover(this);
    forgetMove(this);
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
    settle(this);
    this.quietSteps = 0;
    this.ringFade = undefined;
    if (plan.active && !plan.isSubEmitter) startClock(this, delay);
  }

  stop(): void {
    this.endRest();
    this.emitting = false;
    if (this.program.trim) this.ringFade ??= new RingFade(this.plan.stepSeconds);
  }

  /** One step, over which the effect moves from one place to another. `isRepeat`: it stands still, as in the step just before. */
  step(from: StepInputs, to: StepInputs, stamp: number, isRepeat = false): void {
    if (this.ringFade?.step()) {
      this.ringFade = undefined;
      this.clear();
    }
    if (this.restLeft <= 0) return this.stepAwake(from, to, stamp, isRepeat);
    this.restLeft--;
    this.stepsPutOff++;
    measureMove(this, from, to);
  }

  /** Moves the clock on with nothing born and nothing aged. */
  skip(steps: number): void {
    this.endRest();
    this.quietSteps = 0;
    this.coast(steps);
  }

  emit(params: EmitParams, count: number, at: StepInputs): void {
    if (hasWideOverrides(params)) this.configure(this.plan.with('wideOverrides'));
    this.ringFade = undefined;
    this.prepareToSpawn(at);
    this.router.dropEvents();
    this.hasStrayed = true;
    addEmitted(this, params, count);
  }

  /** Writes the parameters for births between steps. */
  prepareToSpawn(at: StepInputs): void {
    this.endRest();
    parameters.length = this.plan.fixedWords;
    feed(this, 0, at, at, 'newborn');
    this.writeState(true);
    writeStep(this, at, at, false);
    this.writeParameters(at);
  }

  /** Writes the parameters for listing its particles: as they are drawn, or else as the last step left them. */
  prepareToDraw(isAtStep = false, needsTimeOrPlace = true): void {
    const { timeline } = this;
    const { floats } = parameters;
    parameters.length = this.plan.fixedWords;
    this.writeState(needsTimeOrPlace);
    if (needsTimeOrPlace) writePoses(this, isAtStep ? timeline.stepped : timeline.now);
    else writeScales(this, timeline.now);
    writeTint(timeline.row);
    floats[slot.lag] = isAtStep ? 0 : timeline.lag;
    if (this.ringFade) floats[slot.tint + 3] *= this.ringFade.share;
    if (timeline.parameters)
      this.writeParameters(isAtStep ? timeline.stepped : timeline.now, isAtStep ? timeline.stepped : undefined);
  }

  dispose(): void {
    this.isDisposed = true;
    SystemSimulation.changes++;
    for (const part of [this.particles, this.table, this.ground, this.router, this.trails]) part?.dispose();
  }

  /** Apart from `step`, so that V8 can inline that. */
  private stepAwake(from: StepInputs, to: StepInputs, stamp: number, isRepeat: boolean): void {
    if (this.stepsPutOff > 0) this.endRest();
    if (this.plan.awaitsMovers && collidersMove(this, from.place !== to.place))
      this.configure(this.plan.with('meetsMovers'));
    const { plan } = this;
    measureMove(this, from, to);
    this.schedule();
    if (plan.schedule.repeatsBursts) stepHandover(this);
    const hasBirths = birthRuns.count > 0 || this.requested > 0;
    const isIdle = !hasBirths && this.particles.bound === 0 && this.trails?.isEmpty !== false;
    if (plan.feeds.length > 0) feed(this, 1, from, to, isIdle ? 'none' : hasBirths ? 'newborn' : 'living');
    if (!isIdle) {
      const needsTimeOrPlace = hasBirths || !!this.trails || plan.program.updateReadsTimeOrPlace;
      this.writeState(needsTimeOrPlace);
      if (!needsTimeOrPlace) writeScales(this, to);
      else if (!isRepeat || !holdsPosesOf(this)) writeStep(this, from, to, true);
      this.writeParameters(to, from);
      this.stamp = stamp;
      this.runStep(plan.program.update, this.particles);
      this.noteMoved(true);
      if (birthRuns.count > 0) addScheduled(this);
      if (this.requested > 0) addRequested(this);
      if (this.events) this.router.afterStep(stamp);
      this.trails?.afterStep(from, to);
    } else if (!plan.isSubEmitter && !hasMore(this)) this.restLeft = steadySteps(this, longestRestSteps);
    settle(this);
  }

  /** What every kind of job may read, apart from the poses. */
  private writeState(withTime: boolean): void {
    const { ints } = parameters;
    writeClock(this, withTime);
    writeHandover(this);
    if (!withTime) return;
    ints[slot.teleports] = this.teleports;
    ints[slot.movedSinceTrails] = this.movedSinceTrails;
  }

  /** The effect's. With no `from` they are as they are now, and not as of the step. */
  private writeParameters(to: StepInputs, from?: StepInputs): void {
    this.timeline.parameters?.write(this.plan.program.stack.parameters, this.origin, to, from);
  }

  /** After a change of settings. Its rest must have ended, if that was made in the plan that it has. */
  adopt(plan: SystemPlan, mayNeedFiles: boolean): void {
    const { program } = this.plan;
    this.endRest();
    if (plan.program !== program) this.particles.rearrange(plan.program.layout.columnsFrom(program.layout));
    this.plan = plan;
    if (!plan.schedule.repeatsBursts) forgetHandover(this);
    this.router.configure();
    this.configureTrails();
    this.setSpeed();
    // This starts them loading.
    if (mayNeedFiles) this.prepareToSpawn(this.timeline.stepped);
  }

  /** The steps are made up one by one, since the GPU finds out later than the CPU that it may rest, and must agree. */
  endRest(): void {
    if (this.plan.feeds.length === 0) this.stepsPutOff = glide(this, this.stepsPutOff);
    for (this.restLeft = 0; this.stepsPutOff > 0; this.stepsPutOff--) this.coast(1);
  }

  /** Runs the clock for so many steps in which the emitter stands still. */
  private coast(steps: number): void {
    systemRows.numbers[this.row + clock.distance] = 0;
    for (let i = 0; i < steps; i++) this.schedule();
    if (this.plan.feeds.length > 0) feed(this, steps, nowhere, nowhere, 'none');
  }

  private schedule(): void {
    birthRuns.begin(this.plan.fixedWords);
    if (glide(this, 1) > 0) stepClock(this);
    if (birthRuns.count > 0) takeIds(this);
  }

  private configureTrails(): void {
    const { enabled } = this.system.trails;
    if ((enabled ? trailCode.code.trailKind(this.system) : undefined) === this.trails?.kind) return;
    this.trails?.dispose();
    this.trails = enabled ? trailCode.code.trailsOf(this) : undefined;
  }
}
