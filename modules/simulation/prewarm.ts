/** Runs one loop of the systems that ask for it, before their first step. */
import { limits } from '../base/limits';
import { lifetimeOf, shownLife } from '../compiler/forecast/lifetime';
import type { StepInputs } from './step-inputs';
import type { SystemSimulation } from './system-simulation';

export function prewarms({ system: { main }, placement, scheduler }: SystemSimulation): boolean {
  return main.prewarm && main.loop && !placement.blueprint.isSubEmitter && !scheduler.emitting;
}

/** Loops up to this long are always simulated whole. */
const shortLoopSteps = 1200;

/** How many steps back a birth can lie and still leave a particle or a trail, with as much again to spare. */
function stepsRemembered(family: readonly SystemSimulation[]): number {
  return family.reduce((sum, { system, scheduler }) => {
    if (lifetimeOf(system).isKept || scheduler.stepSeconds === 0) return Infinity;
    return sum + Math.ceil((2 * shownLife(system)) / scheduler.stepSeconds);
  }, 0);
}

/** Returns the steps that are left of the loop. A short delay makes it end exactly with one. */
function begin(head: SystemSimulation, family: readonly SystemSimulation[]): number {
  const { duration } = head.system.main;
  const stepsInLoop = (): number => Math.ceil(duration / head.scheduler.stepSeconds - 1e-6);
  const stepsNeeded = (): number => Math.min(stepsInLoop(), Math.max(shortLoopSteps, stepsRemembered(family)));
  if (head.speed === 0) for (const member of family) member.setSpeed(member.speed || 1);
  if (stepsNeeded() > limits.prewarmSteps) {
    const hurry = Math.max(stepsNeeded() / limits.prewarmSteps, 1 / head.speed);
    for (const member of family) member.setSpeed(member.speed * hurry);
  }
  const { speed, scheduler } = head;
  const simulated = stepsNeeded();
  const skipped = stepsInLoop() - simulated;
  head.start(Math.max(0, stepsInLoop() * scheduler.stepSeconds - duration));
  if (skipped > limits.replaySteps) head.setSpeed((speed * skipped) / limits.replaySteps);
  head.skip(Math.min(skipped, limits.replaySteps));
  head.setSpeed(speed);
  return simulated;
}

/**
 * Each family is a system that prewarms and all that it spawns into. The loops end together, so that a sub-emitter which
 * several systems share lives through that time once.
 */
export function prewarm(
  families: readonly SystemSimulation[][],
  inTurn: readonly SystemSimulation[],
  at: StepInputs,
  stamp: number,
): void {
  const stepsOf = new Map<SystemSimulation, number>();
  const hurried = new Map<SystemSimulation, number>();
  for (const family of families) {
    const steps = begin(family[0], family);
    for (const member of family) {
      stepsOf.set(member, Math.max(steps, stepsOf.get(member) ?? 0));
      hurried.set(member, Math.max(member.speed, hurried.get(member) ?? 0));
      member.setSpeed();
    }
  }
  const members = inTurn.filter((system) => stepsOf.has(system));
  const listeners = members.map(({ router }) => router.listener);
  for (const member of members) {
    member.router.listener = undefined;
    member.setSpeed(hurried.get(member));
  }
  for (let left = Math.max(0, ...stepsOf.values()); left > 0; left--)
    for (const member of members) if (stepsOf.get(member)! >= left) member.step(at, at, stamp);
  members.forEach((member, i) => {
    member.router.listener = listeners[i];
    member.setSpeed();
  });
}
