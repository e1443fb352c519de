/** Lists the births of the step in hand, as runs at the end of the parameters. */
import { limits } from '../base/limits';
import { run, slot } from '../stack/slots';
import { parameters } from './parameters';

/** `fraction` is the first birth's share of the step, and `phase` its share of the loop. */
type Run = Record<'wanted' | 'fraction' | 'fractionStep' | 'phase' | 'phaseStep', number>;

export const birthRuns = {
  /** Of births. */
  count: 0,

  /** They follow so many fixed words. */
  begin(start: number): void {
    parameters.length = parameters.ints[slot.runs] = start;
    this.count = parameters.ints[slot.runCount] = 0;
  },

  add({ wanted, fraction, fractionStep, phase, phaseStep }: Run): void {
    const count = Math.min(wanted, limits.birthsPerStep - this.count) | 0;
    if (count <= 0) return;
    const at = parameters.append(run.words);
    const { ints, floats } = parameters;
    ints[at + run.firstBirth] = this.count;
    floats[at + run.count] = count;
    floats[at + run.fraction] = fraction;
    floats[at + run.phase] = phase;
    floats[at + run.fractionStep] = count > 1 ? fractionStep : 0;
    floats[at + run.phaseStep] = count > 1 ? phaseStep : 0;
    this.count += count;
    ints[slot.runCount]++;
  },
};
