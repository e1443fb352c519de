import type { Effect } from '../format/effect';
import { detailAt } from './detail';
import { noLimit } from './executor';
import type { Surroundings } from './host-inputs';
import { type EmitParams, placeIn } from './emit-params';
import { FloatingOrigin } from './floating-origin';
import { prewarm, prewarms } from './prewarm';
import type { RecentPast } from './recent-past';
import type { Placement } from './placement';
import type { StepInputs } from './step-inputs';
import { SystemSimulation } from './system-simulation';

/** The systems of one effect, linked to each other and stepped together. */
export class SystemGroup {
  /** Depth first. */
  readonly systems: readonly SystemSimulation[];
  readonly usesGpu: boolean;
  /** No system's emission is multiplied or held back. */
  private isAtFullFlow = true;
  /** Each after the systems that spawn into it. */
  private inTurn: readonly SystemSimulation[] = [];
  /** One for each set of linked systems, by its `linkedSet`. */
  private readonly origins = new Map<number, FloatingOrigin>();
  private originList: readonly FloatingOrigin[] = [];
  /** The place that the origins last followed the effect to. */
  private followed?: number;

  constructor(placements: readonly Placement[], surroundings: Surroundings) {
    this.systems = placements.map((placement) => new SystemSimulation(placement, surroundings));
    this.usesGpu = placements.some(({ backend }) => backend === 'gpu');
    this.link();
  }

  /** Whether `configure` can take these and keep the living particles. */
  fits(placements: readonly Placement[]): boolean {
    const keepsBackend = ({ backend }: Placement, i: number): boolean => backend === this.systems[i].placement.backend;
    return placements.length === this.systems.length && placements.every(keepsBackend);
  }

  /** A system that becomes a sub-emitter or inactive stops emitting. One that is set free starts, if any other emits. */
  configure(placements: readonly Placement[]): void {
    const isEmitting = this.systems.some(({ scheduler }) => scheduler.emitting);
    placements.forEach((placement, i) => {
      const system = this.systems[i];
      const wasHeld = system.placement.blueprint.isSubEmitter || !system.active;
      system.configure(placement);
      if (placement.blueprint.isSubEmitter || !system.active) system.scheduler.emitting = false;
      else if (wasHeld && isEmitting) system.start();
    });
    this.link();
  }

  start(at: StepInputs, stamp: number): void {
    const warming = this.systems.filter(prewarms);
    for (const system of this.systems) system.start();
    this.followed = undefined;
    this.follow(at);
    if (warming.length > 0)
      prewarm(
        warming.map((system) => this.family(system, false)),
        this.inTurn,
        at,
        stamp,
      );
  }

  emit(index: number, params: EmitParams, count: number, at: StepInputs): void {
    const system = this.systems[index];
    const isInWorld = system.system.main.simulationSpace === 'world';
    this.origins.get(system.placement.linkedSet)!.followBirth(at, isInWorld ? placeIn(params) : undefined);
    system.emit(params, count, at);
  }

  /** Fires a manual entry of a system's Sub Emitters, from one particle or from all. */
  fireManual(index: number, entry: number, particleId: number | undefined, at: StepInputs): void {
    const parent = this.systems[index];
    parent.standAt(at);
    if (!parent.router.fireManual(entry, particleId)) return;
    const child = this.systems[parent.placement.children[entry]!];
    child.standAt(at);
    child.router.dropEvents();
    child.births.addRequested();
  }

  /** A lower rate alone would not thin a system that is held by `maxParticles`, or the children of a lone parent. */
  setFlow(effect: Effect, { rate, allowance, distance }: StepInputs, past: RecentPast): void {
    const { systems } = this;
    const thinning = allowance * detailAt(effect, distance);
    past.noteFlow(rate * thinning);
    const isFull = rate === 1 && thinning === 1;
    if (isFull && this.isAtFullFlow) return;
    this.isAtFullFlow = isFull;
    const isHeld = thinning < 1 && past.flow < Infinity;
    for (let i = 0; i < systems.length; i++) {
      systems[i].scheduler.rate = rate * thinning;
      systems[i].births.room = isHeld ? Math.min(Math.ceil(past.forecast.peaks[i] * past.flow), noLimit) | 0 : noLimit;
    }
  }

  step(from: StepInputs, to: StepInputs, stamp: number): void {
    this.follow(to);
    for (let i = 0; i < this.inTurn.length; i++) this.inTurn[i].step(from, to, stamp);
  }

  /** Starts the work queued for the GPU. */
  submit(): void {
    for (const { executor } of this.systems) executor.submit();
  }

  /** A system, those below it, and those that any of these spawn into, in turn. */
  family(head: SystemSimulation, withChildren: boolean): SystemSimulation[] {
    const members = new Set(
      this.systems.filter(
        (other) => other === head || (withChildren && other.placement.placed.ancestors.includes(head.system)),
      ),
    );
    for (const member of members)
      for (const child of member.placement.children) if (child !== undefined) members.add(this.systems[child]);
    return this.inTurn.filter((system) => members.has(system));
  }

  private follow(at: StepInputs): void {
    if (at.place === this.followed) return;
    this.followed = at.place;
    for (let i = 0; i < this.originList.length; i++) this.originList[i].followEmitter(at);
  }

  private link(): void {
    for (const { router, placement } of this.systems) {
      router.children = placement.children.map((index) =>
        index === undefined ? undefined : this.systems[index].births,
      );
    }
    this.inTurn = this.systems.toSorted((a, b) => a.placement.turn - b.placement.turn);
    this.origins.clear();
    for (const {
      placement: { linkedSet },
    } of this.inTurn) {
      if (!this.origins.has(linkedSet))
        this.origins.set(
          linkedSet,
          new FloatingOrigin(this.inTurn.filter(({ placement }) => placement.linkedSet === linkedSet)),
        );
    }
    this.originList = [...this.origins.values()];
    this.followed = undefined;
  }
}
