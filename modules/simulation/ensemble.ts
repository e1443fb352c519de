import { limits } from '../limits';
import type { Surroundings } from './feeder';
import type { Placement } from './placement';
import type { Stance } from './stance';
import { SystemSimulation } from './system-simulation';

function prewarms({ system: { main }, placement, scheduler }: SystemSimulation): boolean {
  return (
    main.prewarm && main.loop && main.simulationSpeed > 0 && !placement.blueprint.isSubEmitter && !scheduler.emitting
  );
}

/** The systems of one effect, linked to each other and stepped together. */
export class Ensemble {
  /** Depth first. */
  readonly systems: readonly SystemSimulation[];
  /** Each after the systems that spawn into it. */
  private inTurn: readonly SystemSimulation[] = [];

  constructor(placements: readonly Placement[], surroundings: Surroundings) {
    this.systems = placements.map((placement) => new SystemSimulation(placement, surroundings));
    this.link();
  }

  get notices(): string[] {
    return this.systems.flatMap(({ placement }) => placement.notice ?? []);
  }

  /** Whether `configure` can take these and keep the living particles. */
  fits(placements: readonly Placement[]): boolean {
    const keepsRole = ({ backend, blueprint }: Placement, i: number): boolean =>
      backend === this.systems[i].backend &&
      blueprint.isSubEmitter === this.systems[i].placement.blueprint.isSubEmitter;
    return placements.length === this.systems.length && placements.every(keepsRole);
  }

  configure(placements: readonly Placement[]): void {
    placements.forEach((placement, i) => this.systems[i].configure(placement));
    this.link();
  }

  start(at: Stance, stamp: number): void {
    const warming = this.systems.filter(prewarms);
    for (const system of this.systems) system.start();
    for (const system of warming) this.prewarm(system, at, stamp);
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

  /** A short delay makes the loop end exactly with a step. */
  private prewarm(system: SystemSimulation, at: Stance, stamp: number): void {
    const { duration, simulationSpeed } = system.system.main;
    const seconds = system.placement.stepSeconds * simulationSpeed;
    const steps = Math.min(Math.ceil(duration / seconds - 1e-6), limits.replaySteps);
    const family = this.family(system, false);
    const listeners = family.map(({ outlets }) => outlets.listener);
    system.start(Math.max(0, steps * seconds - duration));
    system.skip(Math.max(0, steps - limits.prewarmSteps));
    for (const { outlets } of family) outlets.listener = undefined;
    for (let i = 0; i < Math.min(steps, limits.prewarmSteps); i++)
      for (const member of family) member.step(at, at, stamp);
    family.forEach(({ outlets }, i) => (outlets.listener = listeners[i]));
  }

  private link(): void {
    for (const { outlets, placement } of this.systems) {
      outlets.children = placement.children.map((index) => (index === undefined ? undefined : this.systems[index]));
    }
    this.inTurn = this.systems.toSorted((a, b) => a.placement.turn - b.placement.turn);
  }
}
