import { nextTask, sliceMilliseconds } from '../base/slices';
import type { KeptValues } from './effect-parameters/live-parameters';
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
  readonly values: KeptValues | undefined;
  readonly action: () => void;
  readonly awaited: readonly Awaited[];
  /** For a frame: what lets its time pass. */
  readonly pass?: Pass;
  /** Of later frames in which nothing else has happened, on the effect's clock. */
  stillSeconds: number;
}

type Pass = (seconds: number, speed: number) => void;

/** The most of an effect's time that one piece of work covers, after the first frame of a call. */
export const pieceSeconds = 1 / 60;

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
  /** The first call that waits has had its action, and has still seconds left. */
  private isUnderWay = false;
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
    return this.waiting > 0 && this.calls[this.done].awaited.some(isLate);
  }

  /** Does it now if it can. */
  inTurn(action: () => void, awaited = nothing): void {
    if (!this.mustWait && !(this.options.onBehind && awaited.some(isLate))) return action();
    this.timeline.locate();
    this.add(action, awaited);
  }

  /** For a frame that `mustWait`, once it has been located. */
  addFrame(pass: Pass, seconds: number, speed: number): void {
    const last = this.calls.at(-1);
    const isStill = this.waiting > 0 && last!.pass === pass && last!.at.equals(this.timeline.now);
    if (isStill && last!.values?.isCurrent !== false) last!.stillSeconds += seconds * speed;
    else this.add(pass.bind(null, seconds, speed), nothing, pass);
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
    const call = this.calls[this.done];
    const { at, action, pass, stillSeconds } = call;
    const seconds = this.isUnderWay ? Math.min(stillSeconds, pieceSeconds) : 0;
    const isFirst = !this.isUnderWay;
    this.isUnderWay = (call.stillSeconds -= seconds) > 0;
    if (!this.isUnderWay) this.done++;
    if (!this.isUnderWay && --this.waiting === 0) this.clear();
    this.nextInPast = this.done + Number(this.isUnderWay);
    timeline.goBackTo(at);
    call.values?.restore();
    try {
      if (isFirst) action();
      else pass!(seconds, 1);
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
    this.isUnderWay = false;
  }

  private add(action: () => void, awaited: readonly Awaited[], pass?: Pass): void {
    const [{ now, isInPast }, last] = [this.timeline, this.calls.at(-1)?.at];
    const values = this.timeline.parameters?.keep();
    const call = { at: last?.equals(now) ? last : now.clone(), values, action, awaited, pass, stillSeconds: 0 };
    this.calls.splice(isInPast ? this.nextInPast++ : this.calls.length, 0, call);
    this.waiting++;
    this.options.onBehind!();
  }
}

const isLate = ({ isCompiled }: Awaited): boolean => !isCompiled;
