/** Adds a system's newborns, as far as its limits allow: those on its schedule, its parents' and the game's. */
import type { Kernel } from '../../shaders/language/kernel';
import { slot } from '../stack/slots';
import { birthRuns } from './birth-runs';
import { clearOverrides, type EmitParams, writeOverrides } from './emit-params';
import { noLimit, type Stream } from './executor';
import { parameters } from './parameters';
import { systemRows } from './rows';
import { clock, clockOf, phaseOf } from './scheduler';
import { type SystemState, worldOrigin } from './system-state';

/** A rate above 1 raises `maxParticles` with it, as far as this, which a GPU's buffers hold even with trails. */
const mostByRate = 10_000;

/** Of the next birth that is not a parent's. */
const nextId = systemRows.column();

const withRequests: Stream[] = [];

export function resetBirths(system: SystemState): void {
  systemRows.numbers[system.row + nextId] = system.requested = 0;
}

/** Gives ids to the births that have been listed, whether or not they will be added. */
export function takeIds({ row }: SystemState): void {
  const { numbers } = systemRows;
  parameters.ints[slot.firstId] = numbers[row + nextId];
  numbers[row + nextId] = (numbers[row + nextId] + birthRuns.count) | 0;
}

export function requestBirths(child: SystemState, requests: Stream): void {
  (child.inbox ??= [])[child.requested++] = requests;
}

export function addScheduled(system: SystemState): void {
  add(system, system.program.birth, birthRuns.count, lookupsOf(system), system.room);
}

export function addRequested(system: SystemState): void {
  withRequests[0] = lookupsOf(system)[0];
  for (let i = 0; i < system.requested; i++) {
    withRequests[1] = system.inbox![i];
    add(system, system.program.requestedBirth!, mostAlive(system), withRequests, system.room);
  }
  system.requested = 0;
}

export function addEmitted(system: SystemState, params: EmitParams, count: number): void {
  birthRuns.begin(parameters.length);
  birthRuns.add({ wanted: count, fraction: 1, fractionStep: 0, phase: phaseOf(system), phaseStep: 0 });
  takeIds(system);
  writeOverrides(parameters, params, system.plan.space === 'world' ? system.origin : worldOrigin);
  try {
    add(system, system.program.birth, count, lookupsOf(system));
  } finally {
    clearOverrides(parameters);
  }
}

function lookupsOf({ table, plan }: SystemState): readonly Stream[] {
  return table?.lookups ?? plan.noTable;
}

function mostAlive(system: SystemState): number {
  const { program, maxParticles } = system.plan;
  if (program.trim) return maxParticles;
  return Math.max(maxParticles, Math.min(Math.ceil(maxParticles * clockOf(system, clock.rate)), mostByRate)) | 0;
}

/** A ring buffer takes its births first, and then drops as many of its oldest. */
function add(system: SystemState, kernel: Kernel, count: number, lookups: readonly Stream[], room = noLimit): void {
  const { plan, particles } = system;
  if (count === 0 || !plan.active) return;
  const { trim } = plan.program;
  const maxParticles = trim ? mostAlive(system) : Math.min(mostAlive(system), room);
  system.runStep(kernel, Math.min(count, maxParticles), lookups, trim ? 2 * maxParticles : maxParticles);
  if (!trim) return;
  system.run(trim, particles, particles, [particles]);
  particles.assumeAtMost(maxParticles);
  system.noteMoved(true);
}
