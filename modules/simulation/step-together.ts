import type { EffectState } from './effect-state';

/** An instance whose timeline has begun a frame. */
export interface Stepped {
  readonly state: EffectState;
  /** These may call listeners, and those may call back into any instance. */
  afterStep(): void;
  afterFrame(): void;
}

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
      const { state } = instances[i];
      if (!state.timeline.isStepDue) continue;
      due[stepping++] = instances[i];
      state.timeline.beginStep();
      state.beginStep();
      turns = Math.max(turns, state.systems.length);
    }
    for (let turn = 0; turn < turns; turn++) for (let i = 0; i < stepping; i++) due[i]!.state.stepSystem(turn);
    for (let i = 0; i < stepping; i++) due[i]!.state.endStep();
    for (let i = 0; i < stepping; i++) {
      due[i]!.afterStep();
      due[i] = undefined;
    }
  }
  spare.push(due);
  for (let i = 0; i < count; i++) instances[i].afterFrame();
}
