import type { Kernel } from '../../shaders/language/kernel';
import { slot } from '../stack/slots';
import { birthRuns } from './birth-runs';
import { clearOverrides, type EmitParams, writeOverrides } from './emit-params';
import { worldOrigin } from './emitter-poses';
import { noLimit, type Stream } from './executor';
import { parameters } from './parameters';
import { noTable } from './shape-table';
import type { SystemCore } from './system-core';

/** A rate above 1 raises `maxParticles` with it, as far as this, which a GPU's buffers hold even with trails. */
const mostByRate = 10_000;

const withRequests: Stream[] = [];

function mostAliveAt(rate: number, maxParticles: number): number {
  return Math.max(maxParticles, Math.min(Math.ceil(maxParticles * rate), mostByRate)) | 0;
}

/** Adds a system's newborns, as far as its limits allow: those on its schedule, its parents' and the game's. */
export class Births {
  /** How many streams of requests from parents are to be met in this system's next step. */
  requested = 0;
  /** While it is thinned, births other than those of `emit` stop at this count. */
  room: number | undefined = undefined;
  /** Of the next birth that is not a parent's. */
  nextId = 0;
  /** Holds the table that the system's shape reads. */
  lookups: readonly Stream[];
  private readonly inbox: Stream[] = [];

  constructor(private readonly core: SystemCore) {
    this.lookups = noTable(core.executor);
  }

  request(requests: Stream): void {
    this.inbox[this.requested++] = requests;
  }

  /** Gives ids to the births that have been listed, whether or not they will be added. */
  takeIds(): void {
    parameters.ints[slot.firstId] = this.nextId;
    this.nextId = (this.nextId + birthRuns.count) | 0;
  }

  addScheduled(): void {
    this.add(this.core.program.birth, birthRuns.count, this.lookups, this.room);
  }

  addRequested(): void {
    withRequests[0] = this.lookups[0];
    for (let i = 0; i < this.requested; i++) {
      withRequests[1] = this.inbox[i];
      this.add(this.core.program.requestedBirth!, this.mostAlive, withRequests, this.room);
    }
    this.requested = 0;
  }

  addEmitted(params: EmitParams, count: number): void {
    const { scheduler, plan, poses } = this.core;
    birthRuns.begin(parameters.length);
    birthRuns.add({ wanted: count, fraction: 1, fractionStep: 0, phase: scheduler.phase, phaseStep: 0 });
    this.takeIds();
    writeOverrides(parameters, params, plan.space === 'world' ? poses.origin : worldOrigin);
    try {
      this.add(plan.program.birth, count, this.lookups);
    } finally {
      clearOverrides(parameters);
    }
  }

  private get mostAlive(): number {
    const { plan, scheduler } = this.core;
    return plan.program.trim ? plan.maxParticles : mostAliveAt(scheduler.rate, plan.maxParticles);
  }

  /** A ring buffer takes its births first, and then drops as many of its oldest. */
  private add(kernel: Kernel, count: number, lookups: readonly Stream[], room = noLimit): void {
    const { core } = this;
    if (count === 0 || !core.plan.active) return;
    const { trim } = core.program;
    const maxParticles = trim ? this.mostAlive : Math.min(this.mostAlive, room);
    core.runStep(kernel, Math.min(count, maxParticles), lookups, trim ? 2 * maxParticles : maxParticles);
    if (!trim) return;
    core.run(trim, core.particles, core.particles, [core.particles]);
    core.particles.assumeAtMost(maxParticles);
    core.noteMoved(true);
  }
}
