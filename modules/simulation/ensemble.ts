import { largestValue } from '../fields/curves';
import { limits } from '../base/limits';
import type { Effect } from '../format/effect';
import { detailAt } from './detail';
import { noLimit } from './executor';
import type { Surroundings } from './feeder';
import type { RecentPast } from './recent-past';
import type { Placement } from './placement';
import type { Stance } from './stance';
import { SystemSimulation } from './system-simulation';

export function prewarms({ system: { main }, placement, scheduler }: SystemSimulation): boolean {
  return (
    main.prewarm && main.loop && main.simulationSpeed > 0 && !placement.blueprint.isSubEmitter && !scheduler.emitting
  );
}

/** Loops up to this long are always simulated whole. */
const shortLoopSteps = 1200;

/** How many steps back a birth can lie and still leave a particle or a trail, with as much again to spare. */
function stepsRemembered(family: readonly SystemSimulation[]): number {
  return family.reduce((sum, { system: { main, trails, lifetimeByEmitterSpeed }, placement }) => {
    if (main.ringBufferMode !== 'disabled' || main.simulationSpeed === 0) return Infinity;
    const stretch = lifetimeByEmitterSpeed.enabled ? Math.max(1, largestValue(lifetimeByEmitterSpeed.curve)) : 1;
    const life = largestValue(main.startLifetime) * stretch * (trails.enabled ? 1 + largestValue(trails.lifetime) : 1);
    return sum + Math.ceil((2 * life) / (placement.stepSeconds * main.simulationSpeed));
  }, 0);
}

/** Returns the steps that are left of the loop. A short delay makes it end exactly with one. */
function beginPrewarm(system: SystemSimulation, family: readonly SystemSimulation[]): number {
  const { duration, simulationSpeed } = system.system.main;
  const seconds = system.placement.stepSeconds * simulationSpeed;
  const steps = Math.min(Math.ceil(duration / seconds - 1e-6), limits.replaySteps);
  const simulated = Math.min(steps, Math.max(shortLoopSteps, stepsRemembered(family)), limits.prewarmSteps);
  system.start(Math.max(0, steps * seconds - duration));
  system.skip(steps - simulated);
  return simulated;
}

/** The systems of one effect, linked to each other and stepped together. */
export class Ensemble {
  /** Depth first. */
  readonly systems: readonly SystemSimulation[];
  readonly usesGpu: boolean;
  /** No system's emission is multiplied or held back. */
  private isAtFullFlow = true;
  /** Each after the systems that spawn into it. */
  private inTurn: readonly SystemSimulation[] = [];

  constructor(placements: readonly Placement[], surroundings: Surroundings) {
    this.systems = placements.map((placement) => new SystemSimulation(placement, surroundings));
    this.usesGpu = placements.some(({ backend }) => backend === 'gpu');
    this.link();
  }

  get notices(): string[] {
    return this.systems.flatMap(({ placement }) => placement.notice ?? []);
  }

  /** Whether `configure` can take these and keep the living particles. */
  fits(placements: readonly Placement[]): boolean {
    const keepsBackend = ({ backend }: Placement, i: number): boolean => backend === this.systems[i].backend;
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

  start(at: Stance, stamp: number): void {
    const warming = this.systems.filter(prewarms);
    for (const system of this.systems) system.start();
    this.prewarm(warming, at, stamp);
  }

  /** A lower rate alone would not thin a system that is held by `maxParticles`, or the children of a lone parent. */
  setFlow(effect: Effect, { rate, allowance, distance }: Stance, past: RecentPast): void {
    const { systems } = this;
    const thinning = allowance * detailAt(effect, distance);
    past.noteFlow(rate * thinning);
    const isFull = rate === 1 && thinning === 1;
    if (isFull && this.isAtFullFlow) return;
    this.isAtFullFlow = isFull;
    const isHeld = thinning < 1 && past.flow < Infinity;
    for (let i = 0; i < systems.length; i++) {
      systems[i].scheduler.rate = rate * thinning;
      systems[i].room = isHeld ? Math.min(Math.ceil(past.forecast.peaks[i] * past.flow), noLimit) | 0 : noLimit;
    }
  }

  step(from: Stance, to: Stance, stamp: number): void {
    for (let i = 0; i < this.inTurn.length; i++) this.inTurn[i].step(from, to, stamp);
  }

  /** A system, those below it, and those that any of these spawn into, in turn. */
  family(head: SystemSimulation, withChildren: boolean): SystemSimulation[] {
    const members = new Set(
      this.systems.filter(
        (other) => other === head || (withChildren && other.placement.placed.ancestors.includes(head.system)),
      ),
    );
    for (const member of members) for (const child of member.outlets.children) if (child) members.add(child);
    return this.inTurn.filter((system) => members.has(system));
  }

  /** The loops end together, so that a sub-emitter which several systems share lives through that time once. */
  private prewarm(warming: readonly SystemSimulation[], at: Stance, stamp: number): void {
    const stepsOf = new Map<SystemSimulation, number>();
    for (const system of warming) {
      const family = this.family(system, false);
      const steps = beginPrewarm(system, family);
      for (const member of family) stepsOf.set(member, Math.max(steps, stepsOf.get(member) ?? 0));
    }
    const members = this.inTurn.filter((system) => stepsOf.has(system));
    const listeners = members.map(({ outlets }) => outlets.listener);
    for (const { outlets } of members) outlets.listener = undefined;
    for (let left = Math.max(0, ...stepsOf.values()); left > 0; left--)
      for (const member of members) if (stepsOf.get(member)! >= left) member.step(at, at, stamp);
    members.forEach(({ outlets }, i) => (outlets.listener = listeners[i]));
  }

  private link(): void {
    for (const { outlets, placement } of this.systems) {
      outlets.children = placement.children.map((index) => (index === undefined ? undefined : this.systems[index]));
    }
    this.inTurn = this.systems.toSorted((a, b) => a.placement.turn - b.placement.turn);
  }
}
