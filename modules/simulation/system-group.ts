import { lazy } from '../base/lazy';
import type { Effect } from '../format/effect';
import { addRequested } from './births';
import { detailAt } from './detail';
import { type EmitParams, placeIn } from './emit-params';
import { noLimit } from './executor';
import { FloatingOrigins } from './floating-origin';
import type { EffectPlan } from './plan/effect-plan';
import type { Prewarm } from './prewarm';
import type { RecentPast } from './recent-past';
import type { StepInputs } from './step-inputs';
import type { Surroundings } from './system-state';
import type { Timeline } from './timeline';
import { SystemSimulation } from './system-simulation';

export const prewarmCode = lazy(() => import('./prewarm'));

export const prewarms = ({ plan, emitting }: SystemSimulation): boolean => plan.prewarms && !emitting;

/** The systems of one instance, linked to each other. */
export class SystemGroup {
  /** Depth first. */
  readonly systems: readonly SystemSimulation[];
  /** Each after the systems that spawn into it. */
  inTurn: readonly SystemSimulation[] = [];
  origins!: FloatingOrigins;
  isSeeded = false;
  /** No system's emission is multiplied or held back. */
  private isAtFullFlow = true;

  constructor(
    public plan: EffectPlan,
    timeline: Timeline,
    surroundings: Surroundings,
  ) {
    this.systems = plan.systems.map((system) => new SystemSimulation(system, timeline, surroundings));
    this.link();
  }

  /** Whether `configure` can take it and keep the living particles. */
  fits(plan: EffectPlan): boolean {
    const { systems } = this;
    return (
      plan === this.plan ||
      (plan.systems.length === systems.length &&
        plan.systems.every(({ executor }, i) => executor === systems[i].executor))
    );
  }

  /** A system that becomes a sub-emitter or inactive stops emitting. One that is set free starts, if any other emits. */
  configure(plan: EffectPlan): void {
    const before = this.plan;
    if (plan === before) return;
    this.plan = plan;
    const isEmitting = this.systems.some(({ emitting }) => emitting);
    this.systems.forEach((system, i) => {
      if (plan.systems[i] === before.systems[i]) return;
      const wasHeld = system.plan.isSubEmitter || !system.plan.active;
      system.configure(plan.systems[i]);
      system.hasStrayed = true;
      if (system.plan.isSubEmitter || !system.plan.active) system.emitting = false;
      else if (wasHeld && isEmitting) system.start();
    });
    if (plan.wiring !== before.wiring || plan.furthestEmitter !== before.furthestEmitter) this.link();
  }

  seed(seed: number): void {
    const { systems, plan } = this;
    this.isSeeded = true;
    for (let i = 0; i < systems.length; i++) systems[i].seed(plan.wiring.seedTexts[i], seed);
  }

  reset(): void {
    for (let i = 0; i < this.systems.length; i++) this.systems[i].reset();
    this.origins.measure();
  }

  /** Returns the prewarm that has to be run before their first step, if any. */
  start(at: StepInputs, stamp: number, systems = this.systems): Prewarm | undefined {
    const warming = this.plan.prewarms ? systems.filter(prewarms) : undefined;
    for (let i = 0; i < systems.length; i++) systems[i].start();
    this.origins.followEmitters(at);
    return warming?.length ? new prewarmCode.code.Prewarm(warming, this, at.clone(), stamp) : undefined;
  }

  emit(index: number, params: EmitParams, count: number, at: StepInputs): void {
    const system = this.systems[index];
    this.origins.followBirth(system, at, system.plan.space === 'world' ? placeIn(params) : undefined);
    system.emit(params, count, at);
  }

  /** A lower rate alone would not thin a system that is held by `maxParticles`, or the children of a lone parent. */
  setFlow(effect: Effect, { rate, allowance, distance }: StepInputs, past: RecentPast): void {
    const { systems } = this;
    const thinning = effect.detailLevels.length > 0 ? allowance * detailAt(effect, distance) : allowance;
    past.noteFlow(rate * thinning);
    const isFull = rate === 1 && thinning === 1;
    if (isFull && this.isAtFullFlow) return;
    this.isAtFullFlow = isFull;
    const isHeld = thinning < 1 && past.flow < Infinity;
    for (let i = 0; i < systems.length; i++) {
      systems[i].setRate(rate * thinning);
      systems[i].room = isHeld ? Math.min(Math.ceil(past.forecast.peaks[i] * past.flow), noLimit) | 0 : undefined;
    }
  }

  /** Fires a manual entry of a system's Sub Emitters, from one particle or from all. */
  fireManual(index: number, entry: number, particleId: number | undefined, at: StepInputs): void {
    const parent = this.systems[index];
    parent.prepareToSpawn(at);
    if (!parent.router.fireManual(entry, particleId)) return;
    const child = this.systems[this.plan.wiring.links[index].subEmitters[entry]!];
    child.prepareToSpawn(at);
    child.router.dropEvents();
    addRequested(child);
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    for (const { executor } of this.systems) executor.submit();
  }

  /** A system, those below it, and those that any of these spawn into, in turn. */
  family(head: SystemSimulation, withChildren: boolean): SystemSimulation[] {
    const { links, ends, inTurn } = this.plan.wiring;
    const first = this.systems.indexOf(head);
    const members = new Set([first]);
    for (let index = first; withChildren && index < ends[first]; index++) members.add(index);
    for (const member of members) for (const child of links[member].subEmitters) members.add(child ?? member);
    return inTurn.flatMap((index) => (members.has(index) ? this.systems[index] : []));
  }

  private link(): void {
    const { systems, plan } = this;
    const { links, inTurn, groups } = plan.wiring;
    systems.forEach(({ router }, i) => {
      router.children = links[i].subEmitters.map((child) => systems[child ?? -1]);
    });
    this.inTurn = inTurn.map((index) => systems[index]);
    const sets = groups.filter((group, i) => group[0] === i).map((group) => group.map((index) => systems[index]));
    this.origins = new FloatingOrigins(sets, plan.furthestEmitter);
  }
}
