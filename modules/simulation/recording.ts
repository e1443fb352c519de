import type { WorldMoves } from '../stack/world';
import type { StepInputs } from './step-inputs';

/** What was done to an effect from outside, by step, so that a seek can do it again. */
export class Recording {
  private readonly actions = new Map<number, (() => void)[]>();
  private readonly moves = new Map<number, StepInputs>();
  /** By step. */
  readonly worldMoves = new Map<number, WorldMoves>();

  /** An action that came after `step` steps. */
  addAction(step: number, action: () => void): void {
    const actions = this.actions.get(step);
    if (actions) actions.push(action);
    else this.actions.set(step, [action]);
  }

  replayActions(step: number): void {
    this.actions.get(step)?.forEach((action) => action());
  }

  /** Replaces whatever an earlier pass over this step left. */
  setMove(step: number, from: StepInputs, to: StepInputs, world: WorldMoves | undefined): void {
    if (world) this.worldMoves.set(step, world);
    else this.worldMoves.delete(step);
    if (from.equals(to)) this.moves.delete(step);
    else this.moves.set(step, to.clone());
  }

  /** Where the effect had got to by the end of `step`, if it moved. */
  moveOf(step: number): StepInputs | undefined {
    return this.moves.get(step);
  }
}
