import { limits } from '../base/limits';
import type { ParameterBlock } from '../compiler/parameter-block';
import { run, slot } from '../stack/slots';

/** `fraction` is the first birth's share of the step, and `phase` its share of the loop. */
type Run = Record<'wanted' | 'fraction' | 'fractionStep' | 'phase' | 'phaseStep', number>;

/** Lists the births of one step, as runs at the end of a parameter block, and gives each birth its id. */
export class BirthRuns {
  count = 0;
  private runs = 0;
  private start = 0;
  private nextId = 0;

  constructor(private readonly block: ParameterBlock) {}

  resetIds(): void {
    this.nextId = 0;
  }

  begin(): void {
    this.start = this.block.length;
    this.count = this.runs = 0;
  }

  add({ wanted, fraction, fractionStep, phase, phaseStep }: Run): void {
    const count = Math.min(wanted, limits.birthsPerStep - this.count);
    if (count <= 0) return;
    const at = this.block.append(run.words);
    const { ints, floats } = this.block;
    ints[at + run.firstBirth] = this.count;
    floats[at + run.count] = count;
    floats[at + run.fraction] = fraction;
    floats[at + run.phase] = phase;
    floats[at + run.fractionStep] = count > 1 ? fractionStep : 0;
    floats[at + run.phaseStep] = count > 1 ? phaseStep : 0;
    this.count += count;
    this.runs++;
  }

  end(): void {
    const { ints } = this.block;
    ints[slot.runs] = this.start;
    ints[slot.runCount] = this.runs;
    ints[slot.firstId] = this.nextId;
    this.nextId = (this.nextId + this.count) | 0;
  }
}
