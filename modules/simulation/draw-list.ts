import { memoized } from '../fields/piecewise';
import type { Node } from '../kernel/graph';
import type { Kernel } from '../kernel/kernel';
import { bool } from '../kernel/scalars';
import type { Stream } from './executor';
import { decodeParticles, inspectValues, inspectWords, type ParticleSnapshot } from './program/inspect';
import { drawRecord, drawValues } from './program/present';
import type { Program } from './program/program';
import type { SystemSimulation } from './system-simulation';

function listing(name: string, values: Node[]): Kernel {
  return { name, appends: [{ mode: 'replace', layout: 'records', when: bool(true), values }] };
}

const drawKernel = memoized(({ stack, layout }: Program) => listing('draw', drawValues(stack, layout.load())));
const inspectKernel = memoized(({ stack, layout }: Program) => listing('inspect', inspectValues(stack, layout.load())));

/** The most words that drawing or inspecting takes for one particle in one stream. */
export function widestDrawRecord(_program: Program): number {
  return inspectWords;
}

/** A system's particles as they are drawn. The system has written its pose and the lag before any of these calls. */
export class DrawList {
  readonly records: Stream;

  constructor(private readonly system: SystemSimulation) {
    this.records = system.executor.createStream('records', drawRecord.words);
  }

  fill(): void {
    this.system.run(drawKernel(this.system.program), this.system.particles, this.records);
  }

  async inspect(): Promise<ParticleSnapshot[]> {
    const { system } = this;
    const records = system.executor.createStream('records', inspectWords);
    system.run(inspectKernel(system.program), system.particles, records);
    const words = records.read();
    records.dispose();
    return decodeParticles(await words);
  }

  dispose(): void {
    this.records.dispose();
  }
}
