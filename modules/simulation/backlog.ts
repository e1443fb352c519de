import { nextTask, sliceMilliseconds } from '../base/slices';
import type { Prewarm } from './prewarm';
import type { StepInputs } from './step-inputs';
import type { Timeline } from './timeline';

/** Kernels that may still be compiling. Asking starts them. */
export interface Awaited {
  readonly isCompiled: boolean;
}

interface Call {
  /** Where the effect stood when it was made. */
  readonly at: StepInputs;
  readonly action: () => void;
  readonly awaited: readonly Awaited[];
}

export interface BacklogOptions {
  /** Is called when it falls behind, and must see that `work` is called. With none, nothing is ever put off. */
  readonly onBehind?: () => void;
  /** Spread a prewarm over frames. */
  readonly spreadsPrewarm?: boolean;
}

const nothing: readonly Awaited[] = [];

/**
 * What an instance has put off so as not to hold up a frame: a prewarm, or a call whose GPU kernels are compiling. The
 * frames and calls that come meanwhile wait their turn with their poses, so the states are the same, only later.
 */
export class Backlog {
  private prewarm: Prewarm | undefined = undefined;
  private calls: Call[] = [];
  private done = 0;
  private waiting = 0;
  /** Where a call goes that a listener makes during an earlier one. */
  private nextInPast = 0;

  constructor(
    private readonly timeline: Timeline,
    private readonly options: BacklogOptions,
  ) {}

  get isBehind(): boolean {
    return this.prewarm !== undefined || this.waiting > 0;
  }

  /** Whether a call that is made now has to wait. One that a listener makes belongs to the moment of its event. */
  get mustWait(): boolean {
    return this.prewarm !== undefined || (this.waiting > 0 && !this.timeline.isInPast);
  }

  get isWarming(): boolean {
    return this.prewarm !== undefined;
  }

  get isCompiling(): boolean {
    return !!this.calls[this.done]?.awaited.some(isLate);
  }

  /** Does it now if it can. */
  inTurn(action: () => void, awaited = nothing): void {
    if (!this.mustWait && !(this.options.onBehind && awaited.some(isLate))) return action();
    this.timeline.locate();
    const [{ now }, last] = [this.timeline, this.calls.at(-1)?.at];
    const call = { at: last?.equals(now) ? last : now.clone(), action, awaited };
    if (this.timeline.isInPast) this.calls.splice(this.nextInPast++, 0, call);
    else this.calls.push(call);
    this.waiting++;
    this.options.onBehind!();
  }

  warm(prewarm: Prewarm | undefined): void {
    if (prewarm && this.options.spreadsPrewarm) {
      this.prewarm = prewarm;
      this.options.onBehind!();
    } else while (prewarm?.step());
  }

  finishWarming(): void {
    while (this.prewarm) this.work();
  }

  /** Does one step of a prewarm, one frame or one call. It returns `false` if there is none that it can do. */
  work(): boolean {
    const { timeline } = this;
    if (this.prewarm) {
      if (!this.prewarm.step()) this.prewarm = undefined;
      return true;
    }
    if (!this.isBehind || this.isCompiling || timeline.isInPast) return false;
    const { at, action } = this.calls[this.done++];
    if (--this.waiting === 0) this.clear();
    this.nextInPast = this.done;
    timeline.goBackTo(at);
    try {
      action();
    } finally {
      timeline.isInPast = false;
    }
    return true;
  }

  /** Works it off without frames, a little at a time. */
  async whenDone(): Promise<void> {
    while (this.isBehind) {
      const end = performance.now() + sliceMilliseconds;
      while (this.work() && performance.now() < end);
      if (this.isBehind) await nextTask();
    }
  }

  clear(): void {
    this.prewarm = undefined;
    this.timeline.isInPast = false;
    if (this.done + this.waiting > 0) this.calls = [];
    this.done = this.waiting = 0;
  }
}

const isLate = ({ isCompiled }: Awaited): boolean => !isCompiled;
