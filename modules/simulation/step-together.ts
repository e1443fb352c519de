import type { EffectState } from './effect-state';
import { prefetched } from './rows';
import type { SystemSimulation } from './system-simulation';
import { Step, type Timeline } from './timeline';

/** An instance whose timeline has begun a frame. */
export interface Stepped {
  readonly timeline: Timeline;
  readonly state: EffectState;
  /** These may call listeners, and those may call back into any instance. */
  afterStep(): void;
  afterFrame(): void;
}

/** In use only while systems step, when no listener runs. */
const steps: Step[] = [];
const inTurn: (readonly SystemSimulation[])[] = [];
const none: readonly SystemSimulation[] = [];
/** Lists to reuse. A listener can start another frame within this one. */
const spare: (Stepped | undefined)[][] = [];

/**
 * Runs the steps that are due for the first `count` instances, a system at a time for all of them. Among instances of
 * one prefab, each kernel and its settings then stay in the processor's cache. No instance depends on another.
 */
export function stepTogether(instances: readonly Stepped[], count: number): void {
  const due = spare.pop() ?? [];
  for (let stepping = 1; stepping > 0;) {
    let turns = (stepping = 0);
    for (let i = 0; i < count; i++) {
      const { state, timeline } = instances[i];
      if (!timeline.isStepDue) continue;
      const step = (steps[stepping] ??= new Step());
      timeline.beginStep(step);
      state.beginStep(step);
      turns = Math.max(turns, (inTurn[stepping] = state.group.inTurn).length);
      due[stepping++] = instances[i];
    }
    for (let turn = 0; turn < turns; turn++) stepTurn(turn, stepping);
    for (let i = 0; i < stepping; i++) {
      due[i]!.state.endStep();
      inTurn[i] = none;
    }
    for (let i = 0; i < stepping; i++) {
      due[i]!.afterStep();
      due[i] = undefined;
    }
  }
  spare.push(due);
  for (let i = 0; i < count; i++) instances[i].afterFrame();
}

function stepTurn(turn: number, count: number): void {
  let sum = 0;
  for (let i = 0; i < count; i++) if (turn < inTurn[i].length) sum |= inTurn[i][turn].prefetch();
  prefetched[0] = sum;
  for (let i = 0; i < count; i++) {
    const { from, to, stamp } = steps[i];
    if (turn < inTurn[i].length) inTurn[i][turn].step(from, to, stamp);
  }
}
