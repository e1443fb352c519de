/** One instance's signals and cues. Both are counted in the effect's steps, so no frame rate changes them. */
import { memoized } from '../base/memoized';
import type { Effect } from '../format/effect';
import type { Cue } from '../format/signal-fields';
import { cueLoopOf, signalNames, signalsOfSystems } from '../format/signals';
import { stepsIn } from './clock';
import type { EffectPlan } from './plan/effect-plan';
import { clock, clockOf } from './scheduler';
import { systemRows } from './rows';
import type { SystemGroup } from './system-group';
import type { SystemSimulation } from './system-simulation';
import type { Timeline } from './timeline';

/** The parts of an instance's state that it works on. */
interface Signalled {
  readonly effect: Effect;
  readonly group: SystemGroup;
  readonly timeline: Timeline;
  readonly options: { readonly isInGame?: boolean };
  readonly startStep: number;
  readonly stopStep: number;
  readonly signals: Signals | undefined;
  onStarted(systems: readonly SystemSimulation[]): void;
  teleport(): void;
}

/** Stands for the play, among the signals that cues count from. */
const play = '';

/** A system waits for its signal as for a delay with no end, so it has not finished, and `stop` ends the wait. */
const isWaiting = (system: SystemSimulation): boolean => system.emitting && clockOf(system, clock.delay) === Infinity;

const systemSignalNames = memoized((plan: EffectPlan) => memoized((effect: Effect) => signalNames(effect, plan.all)));

export const namesIn = (effect: Effect, plan: EffectPlan): readonly string[] => systemSignalNames(plan)(effect);

/** One that sets nothing going leaves a finished effect as it is. */
export function sendFromGame(
  state: Signalled,
  finish: { readonly isActive: boolean; activate(action: () => void): void },
  name: string,
): void {
  const { signals } = state;
  if (!signals || (!finish.isActive && !signals.starts(name))) return;
  if (!finish.isActive) state.teleport();
  finish.activate(() => signals.send(name, true));
}

export class Signals {
  /** The step at which the play and each signal since then last came. A stop forgets them all. */
  private readonly steps = new Map<string, number>();
  /** Those that the game has sent in this play, with the step of the last time. */
  readonly sentByGame = new Map<string, number>();
  private readonly due: Cue[] = [];
  private dueCount = 0;

  constructor(private readonly state: Signalled) {
    if (state.startStep >= 0 && state.stopStep < 0) this.steps.set(play, state.startStep);
  }

  /** Whether a cue or an automatic signal is still to come, other than by a loop. */
  get isPending(): boolean {
    return this.nextStep(this.state.timeline.steps, false) < Infinity;
  }

  /** Whether a cue or an automatic signal comes in so many seconds. */
  isDueWithin(seconds: number): boolean {
    const { effect, timeline } = this.state;
    return this.nextStep(timeline.steps, true) <= timeline.steps + stepsIn(seconds, effect.step);
  }

  reset(): void {
    this.steps.clear();
    this.sentByGame.clear();
    this.dueCount = 0;
  }

  stop(): void {
    this.steps.clear();
  }

  /** Has the systems with a start signal wait for it, and returns the others. */
  play(): readonly SystemSimulation[] {
    const { group, timeline } = this.state;
    const signals = signalsOfSystems(group.plan.all);
    this.reset();
    this.steps.set(play, timeline.steps);
    return group.systems.filter((system, i) => !signals[i].startOn || void system.start(Infinity));
  }

  /** After an edit: starts the systems that have nothing left to wait for, and holds back those set free too early. */
  configure(before: EffectPlan): void {
    const { plan, systems } = this.state.group;
    signalsOfSystems(plan.all).forEach(({ startOn }, i) => {
      const isDue = !startOn || this.steps.has(startOn);
      const wasHeld = !before.systems[i]?.active || before.systems[i].isSubEmitter;
      if (isDue && isWaiting(systems[i])) systems[i].start();
      else if (!isDue && wasHeld && systems[i].emitting) systems[i].start(Infinity);
    });
  }

  /** Whether it would set anything going. */
  starts(name: string): boolean {
    const { effect, group } = this.state;
    return (
      signalsOfSystems(group.plan.all).some(({ startOn }) => startOn === name) ||
      effect.cues.some(({ after }) => after === name)
    );
  }

  /** A system that both stops and starts on it starts. */
  send(name: string, isFromGame: boolean): void {
    const { group, timeline } = this.state;
    const signals = signalsOfSystems(group.plan.all);
    this.steps.set(name, timeline.steps);
    if (isFromGame) this.sentByGame.set(name, timeline.steps);
    const started = group.systems.filter((system, i) => {
      const { startOn, stopOn } = signals[i];
      if (startOn !== name) return void (stopOn.includes(name) && system.stop());
      // The wait is no play of its own, which would roll other dice.
      if (isWaiting(system)) {
        system.stop();
        systemRows.numbers[system.row + clock.time] = 0;
      }
      return true;
    });
    // A prewarm that was spread over frames would hide the systems that are playing.
    const prewarm = group.start(timeline.stepped, timeline.steps, started);
    while (prewarm?.step());
    this.state.onStarted(started);
  }

  /** Those that are due at the present step. */
  sendAutomatic(): void {
    const { effect, timeline } = this.state;
    for (let i = 0; i < effect.signals.length; i++)
      if (this.stepOfSignal(i) === timeline.steps) this.send(effect.signals[i].name, false);
  }

  /** Finds the step's cues, before a signal at its end can drop them. Like a burst, one at the very end belongs to the next. */
  endStep(): void {
    const { effect, timeline } = this.state;
    this.dueCount = 0;
    for (let i = 0; i < effect.cues.length; i++)
      if (this.stepOfCue(effect.cues[i], timeline.steps - 1, true) === timeline.steps)
        this.due[this.dueCount++] = effect.cues[i];
    this.sendAutomatic();
  }

  /** Tells of those cues, unless a listener starts the effect afresh. */
  report(listener: ((cue: Cue) => void) | undefined): void {
    for (let i = 0; i < this.dueCount; i++) listener?.(this.due[i]);
    this.dueCount = 0;
  }

  /** The first step after `last` that has a cue or an automatic signal, or `Infinity`. */
  private nextStep(last: number, withLoops: boolean): number {
    const { cues, signals } = this.state.effect;
    let next = Infinity;
    for (let i = 0; i < cues.length; i++) next = Math.min(next, this.stepOfCue(cues[i], last, withLoops));
    for (let i = 0; i < signals.length; i++)
      if (this.stepOfSignal(i) > last) next = Math.min(next, this.stepOfSignal(i));
    return next;
  }

  /** Moves the systems' clocks on, while the effect's stands still. Automatic signals come on the way, and no cue does. */
  skip(steps: number): void {
    const { effect, group, timeline } = this.state;
    for (let left = steps; left > 0;) {
      const ahead = effect.signals.map((_, i) => this.stepOfSignal(i) - timeline.steps).filter((gap) => gap > 0);
      const piece = Math.min(left, ...ahead);
      for (const system of group.systems) system.skip(piece);
      this.shift(-piece);
      this.sendAutomatic();
      left -= piece;
    }
  }

  /** As if all that has come had come so many steps later. */
  shift(steps: number): void {
    this.steps.forEach((step, name) => this.steps.set(name, step + steps));
  }

  private stepOfSignal(index: number): number {
    const { signals, step } = this.state.effect;
    const { name, time, automatic } = signals[index];
    const start = this.steps.get(play);
    return (automatic || !this.state.options.isInGame) && name && start !== undefined && !this.sentByGame.has(name)
      ? start + stepsIn(time, step)
      : Infinity;
  }

  /** The first after `last`. A cue that repeats with a loop ends with it. */
  private stepOfCue(cue: Cue, last: number, withLoops: boolean): number {
    const { time, after } = cue;
    const { effect, group } = this.state;
    const start = this.steps.get(after);
    if (start === undefined) return Infinity;
    const loop = cueLoopOf(group.plan.all, cue);
    let due = time;
    if (loop) {
      if (!withLoops || !group.systems[loop.index].emitting) return Infinity;
      const { seconds } = loop;
      due += seconds * Math.max(0, Math.ceil(((last - start - 1e-6) * effect.step - time) / seconds));
    }
    const step = start + stepsIn(due, effect.step) + 1;
    return step > last ? step : Infinity;
  }
}
