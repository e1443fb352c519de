import type { Kernel } from '../../shaders/language/kernel';
import { slot } from '../stack/slots';
import { clearOverrides, type EmitParams, writeOverrides } from './emit-params';
import { worldOrigin } from './emitter-poses';
import { noLimit, type Stream } from './executor';
import type { SystemCore } from './system-core';

/** A rate above 1 raises `maxParticles` with it, as far as this, which a GPU's buffers hold even with trails. */
const mostByRate = 10_000;

/** Adds a system's newborns, as far as its limits allow: those on its schedule, its parents' and the game's. */
export class Births {
  /** Requests from parents, to be met in this system's next step. */
  readonly inbox: Stream[] = [];
  /** While it is thinned, births other than those of `emit` stop at this count. */
  room = noLimit;
  private readonly lookups: readonly Stream[];

  /** `table` is the one that the system's shape reads. */
  constructor(
    private readonly core: SystemCore,
    table: Stream,
  ) {
    this.lookups = [table];
  }

  addScheduled(): void {
    this.add(this.core.program.birth, this.core.runs.count, this.lookups, this.room);
  }

  addRequested(): void {
    if (this.inbox.length === 0) return;
    for (const requests of this.inbox.splice(0))
      this.add(this.core.program.requestedBirth!, this.mostAlive, [this.lookups[0], requests], this.room);
  }

  addEmitted(params: EmitParams, count: number): void {
    const { runs, block, scheduler, system, poses, program } = this.core;
    runs.begin();
    runs.add({ wanted: count, fraction: 1, fractionStep: 0, phase: scheduler.phase, phaseStep: 0 });
    runs.end();
    writeOverrides(block, params, system.main.simulationSpace === 'world' ? poses.origin : worldOrigin);
    this.add(program.birth, count, this.lookups, noLimit);
    clearOverrides(block);
  }

  private get mostAlive(): number {
    const { system, program, scheduler } = this.core;
    const { maxParticles } = system.main;
    if (program.trim) return maxParticles;
    return Math.max(maxParticles, Math.min(Math.ceil(maxParticles * scheduler.rate), mostByRate));
  }

  /** A ring buffer takes its births first, and then drops as many of its oldest. */
  private add(kernel: Kernel, count: number, lookups: readonly Stream[], room: number): void {
    const { core } = this;
    if (count === 0 || !core.active) return;
    const { trim } = core.program;
    const maxParticles = trim ? this.mostAlive : Math.min(this.mostAlive, room);
    core.runStep(kernel, Math.min(count, maxParticles), lookups, trim ? 2 * maxParticles : maxParticles);
    if (!trim) return;
    core.run(trim, core.particles, core.particles, [core.particles]);
    core.particles.assumeAtMost(maxParticles);
    core.block.ints[slot.movedSinceTrails] = 1;
  }
}
