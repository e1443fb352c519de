/**
 * Where the particles of one burst end just as another burst begins, as for a held glow, they must do so in the same step.
 * Births are timed on the host in doubles, and deaths in kernels in floats, so the host settles the close calls.
 */
import { lazy } from '../base/lazy';
import { slot } from '../stack/slots';
import { parameters } from './parameters';
import { systemRows } from './rows';
import type { SystemState } from './system-state';

export const closeCallCode = lazy(() => import('./close-calls'));

/** Seconds by which lives are longer in this step, or shorter if negative. */
const slack = systemRows.column();

export function forgetHandover(system: SystemState): void {
  systemRows.numbers[system.row + slack] = 0;
  system.showsUnborn = false;
}

export function writeHandover({ row, plan, showsUnborn }: SystemState): void {
  parameters.floats[slot.lifeSlack] = systemRows.numbers[row + slack] / plan.stepSeconds;
  parameters.ints[slot.showsUnborn] = showsUnborn ? 1 : 0;
}

/** After the clock's step. */
export function stepHandover(state: SystemState): void {
  forgetHandover(state);
  if (state.quietSteps > 0) state.quietSteps--;
  else if (state.emitting || state.plan.isSubEmitter || state.hasJustEnded)
    closeCallCode.code.settleCloseCall(state, slack);
}
