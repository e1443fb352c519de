import type { Backlog } from './backlog';
import { stepsIn } from './clock';
import type { EventListeners } from './event-listeners';
import type { FinishWatcher } from './finish-watcher';
import { type FrameDriver, longestCatchUpSeconds } from './frame-driver';

interface Replayed {
  readonly frame: FrameDriver;
  readonly finish: FinishWatcher;
  readonly listeners: EventListeners;
  readonly backlog: Backlog;
  stop(): void;
  signal(name: string): void;
}

/**
 * The particles on a lost device are gone. This brings a simulation back to its present step on new systems, from its
 * last play and stop and the last of each signal, and runs only the steps that can leave a particle. `rebuild` makes the systems, and `start` plays them.
 */
export function replayLost(simulation: Replayed, rebuild: () => void, start: () => void): void {
  const { frame, finish, listeners, backlog } = simulation;
  const { state, timeline } = frame;
  frame.wake();
  const { steps, startStep, stopStep } = state;
  const { paused, hasPlayed, lag } = timeline;
  const { isActive } = finish;
  const calls = [...(state.signals?.sentByGame ?? [])].map(([name, step]) => ({
    step,
    make: () => simulation.signal(name),
  }));
  if (stopStep >= 0) calls.push({ step: stopStep, make: () => simulation.stop() });

  function runTo(target: number): void {
    const remembered = stepsIn(Math.min(state.past.forecast.memory, longestCatchUpSeconds), state.effect.step) + 1;
    const skipped = Math.max(target - timeline.steps - remembered, 0);
    state.skip(skipped);
    timeline.steps += skipped;
    state.signals?.shift(skipped);
    state.seek(target, () => backlog.finishWarming());
  }

  finish.hushDuring(() => {
    rebuild();
    if (timeline.canReplay) {
      timeline.isEdited = true;
      return state.seek(steps, () => backlog.finishWarming());
    }
    const { steps: meshSteps, running } = state.meshes;
    state.forget();
    if (isActive && startStep >= 0) {
      timeline.steps = startStep;
      start();
      backlog.finishWarming();
      for (const { step, make } of calls.sort((a, b) => a.step - b.step)) {
        runTo(step);
        make();
      }
      runTo(steps);
    } else if (isActive) finish.activate(() => {});
    Object.assign(timeline, { steps, paused, hasPlayed });
    Object.assign(state.meshes, { steps: meshSteps, running });
  });
  // It is drawn at the same moment between two steps as before.
  if (lag > 0) timeline.beginFrame(Math.max(1 - lag, 1e-9) * state.effect.step, 1);
  listeners.connect(true);
  finish.flush();
}
