/** Runs one loop of the systems that ask for it, before their first step. */
import { limits } from '../base/limits';
import { lifetimeOf } from '../compiler/forecast/lifetime';
import { shownLife } from '../compiler/forecast/play-length';
import { clock, clockOf } from './scheduler';
import type { StepInputs } from './step-inputs';
import type { SystemSimulation } from './system-simulation';

const speedOf = (system: SystemSimulation): number => clockOf(system, clock.speed);
const stepOf = (system: SystemSimulation): number => clockOf(system, clock.stepSeconds);

/** Loops up to this long are always simulated whole. */
const shortLoopSteps = 1200;

/** How many steps back a birth can lie and still leave a particle or a trail, with as much again to spare. */
function stepsRemembered(family: readonly SystemSimulation[]): number {
  return family.reduce((sum, member) => {
    const { system } = member;
    if (lifetimeOf(system).isKept || stepOf(member) === 0) return Infinity;
    return sum + Math.ceil((2 * shownLife(system)) / stepOf(member));
  }, 0);
}

/** Returns the steps that are left of the loop. A short delay makes it end exactly with one. */
function begin(head: SystemSimulation, family: readonly SystemSimulation[]): number {
  const { duration } = head.system.main;
  const stepsInLoop = (): number => Math.ceil(duration / stepOf(head) - 1e-6);
  const stepsNeeded = (): number => Math.min(stepsInLoop(), Math.max(shortLoopSteps, stepsRemembered(family)));
  if (speedOf(head) === 0) for (const member of family) member.setSpeed(speedOf(member) || 1);
  if (stepsNeeded() > limits.prewarmSteps) {
    const hurry = Math.max(stepsNeeded() / limits.prewarmSteps, 1 / speedOf(head));
    for (const member of family) member.setSpeed(speedOf(member) * hurry);
  }
  const speed = speedOf(head);
  const simulated = stepsNeeded();
  const skipped = stepsInLoop() - simulated;
  head.start(Math.max(0, stepsInLoop() * stepOf(head) - duration));
  if (skipped > limits.replaySteps) head.setSpeed((speed * skipped) / limits.replaySteps);
  head.skip(Math.min(skipped, limits.replaySteps));
  head.setSpeed(speed);
  return simulated;
}

/** The loops end together, so that a sub-emitter which several systems share lives through that time once. */
export class Prewarm {
  /** Those that take part, in turn, and how many steps each has. */
  private members?: { system: SystemSimulation; steps: number }[];
  private stepsLeft = 0;

  /** `heads` prewarm, with all that they spawn into. Nothing is worked out before the first step. */
  constructor(
    private readonly heads: readonly SystemSimulation[],
    private readonly group: {
      readonly inTurn: readonly SystemSimulation[];
      family(head: SystemSimulation, withChildren: boolean): SystemSimulation[];
    },
    private readonly at: StepInputs,
    private readonly stamp: number,
  ) {}

  /** Runs one step, and says whether any are left. */
  step(): boolean {
    const members = (this.members ??= this.begin());
    for (const { system, steps } of members)
      if (steps >= Math.max(this.stepsLeft, 1)) system.step(this.at, this.at, this.stamp);
    if (--this.stepsLeft > 0) return true;
    for (const { system } of members) {
      system.router.isMuted = false;
      system.setSpeed();
    }
    return false;
  }

  private begin(): NonNullable<Prewarm['members']> {
    const stepsOf = new Map<SystemSimulation, number>();
    const hurried = new Map<SystemSimulation, number>();
    for (const head of this.heads) {
      const family = this.group.family(head, false);
      const steps = begin(head, family);
      for (const member of family) {
        stepsOf.set(member, Math.max(steps, stepsOf.get(member) ?? 0));
        hurried.set(member, Math.max(speedOf(member), hurried.get(member) ?? 0));
        member.setSpeed();
      }
    }
    for (const [system, speed] of hurried) {
      system.router.isMuted = true;
      system.setSpeed(speed);
    }
    this.stepsLeft = Math.max(...stepsOf.values());
    return this.group.inTurn.flatMap((system) => (stepsOf.has(system) ? { system, steps: stepsOf.get(system)! } : []));
  }
}
