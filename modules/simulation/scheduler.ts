import { evaluateCurve } from '../fields/curves';
import type { MinMaxCurve } from '../fields/values';
import { mixOnHost, uniformOnHost } from '../../shaders/language/hash';
import type { System } from '../format/effect';
import { isOneTick, ticksPerSecond } from '../stack/ticks';
import { birthRuns } from './birth-runs';

/** Seconds, or births. Sums of steps miss a round number by far less than this. */
export const tolerance = 1e-9;

const byTime = 0;
const byDistance = 1;
const forDelay = 2;
const firstBurstStream = 3;

/** The part of the step in hand that lies within one loop. */
const piece = { startInStep: 0, seconds: 0, ticks: 0 };

/** A piece that is longer takes the mean draw of its first ticks. */
const mostDraws = 256;

/** The run in hand. Its `offset` and `spacing` are in seconds, from the start of the piece. */
const run = { wanted: 0, offset: 0, spacing: 0, fraction: 0, fractionStep: 0, phase: 0, phaseStep: 0 };

/** What a clock reads of a system, in one small object. */
export interface Schedule extends Pick<System['main'], 'duration' | 'loop' | 'startDelay'> {
  readonly speed: number;
  /** These are 0 or empty while Emission is off. */
  readonly rateOverTime: MinMaxCurve;
  readonly rateOverDistance: MinMaxCurve;
  readonly bursts: System['emission']['bursts'];
  /** The time in the first loop after which nothing more is born. */
  readonly lastBirth: number;
}

export function scheduleOf({ main, emission }: System): Schedule {
  const { duration, loop, startDelay, simulationSpeed: speed } = main;
  const { rateOverTime, rateOverDistance, bursts } = emission.enabled ? emission : noEmission;
  const lastBirth = bursts.reduce(
    (last, { time, cycleCount, repeatInterval }) =>
      Math.max(last, cycleCount === 0 ? Infinity : time + (cycleCount - 1) * repeatInterval + tolerance),
    emission.enabled && (loop || rateOverTime !== 0 || rateOverDistance !== 0) ? Infinity : -Infinity,
  );
  return { duration, loop, startDelay, speed, rateOverTime, rateOverDistance, bursts, lastBirth };
}

const noEmission = { rateOverTime: 0, rateOverDistance: 0, bursts: [] as Schedule['bursts'] };

/** A system's clock, and the exact moment of each birth. It runs on the host, in doubles, for both back ends. */
export class Scheduler {
  emitting = false;
  /** Seconds since the play. */
  time = 0;
  /** The share of the loop that has passed. */
  phase = 0;
  /** Multiplies rates and bursts. */
  rate = 1;
  /** Of a step: its length in the system's own seconds, and how far the emitter moves. As arguments they would be garbage. */
  stepSeconds = 0;
  distance = 0;
  private delay = 0;
  private loopTime = 0;
  private overrun = 0;
  /** Counts on from play to play, so that each play rolls its own dice. */
  private loops = 0;
  /** Of emission, since the reset. Each has its own draw of a random rate. */
  private ticks = 0;
  /** The part of a birth that each rate has built up. */
  private owedByTime = 0;
  private owedByDistance = 0;
  /** Seeds every random value of the system. */
  key = 0;

  constructor(private schedule: Schedule) {}

  /** Whether any birth may still come in this play. */
  get hasMore(): boolean {
    return this.emitting && this.loopTime <= this.schedule.lastBirth;
  }

  /** Negative during the delay, and past the duration after the end. */
  get timeInLoop(): number {
    return this.loopTime - this.delay + this.overrun;
  }

  /** Whether emission ran out in the last step. */
  hasJustEnded = false;

  /** For how many steps `emitting` is sure to stay as it is. */
  get steadySteps(): number {
    const seconds = this.stepSeconds;
    const { loop, duration } = this.schedule;
    return this.emitting && !loop && seconds > 0 ? Math.floor((duration - this.loopTime) / seconds) - 1 : Infinity;
  }

  configure(schedule: Schedule): void {
    this.schedule = schedule;
    this.updatePhase();
  }

  reset(): void {
    this.emitting = false;
    this.time = this.phase = this.loopTime = this.loops = this.ticks = 0;
  }

  /** `delay` replaces the system's own. */
  start(delay?: number): void {
    if (this.time > 0) this.loops++;
    this.emitting = true;
    this.time = this.phase = this.loopTime = 0;
    this.delay = delay ?? Math.max(0, evaluateCurve(this.schedule.startDelay, 0, this.random(forDelay, this.loops, 0)));
    this.owedByTime = this.owedByDistance = 0;
  }

  /** Adds the births of one step. */
  step(): void {
    const seconds = this.stepSeconds;
    const { schedule } = this;
    piece.startInStep = Math.min(this.delay, seconds);
    this.delay -= piece.startInStep;
    this.time += seconds;
    const wasEmitting = this.emitting;
    while (this.emitting && seconds - piece.startInStep > tolerance) {
      piece.seconds = Math.max(0, Math.min(seconds - piece.startInStep, schedule.duration - this.loopTime));
      piece.ticks = isOneTick(seconds) ? 1 : piece.seconds * ticksPerSecond;
      if (schedule.bursts.length > 0 && this.loopTime <= schedule.lastBirth) this.addBursts();
      if (schedule.rateOverTime !== 0) this.addByRate(byTime, schedule.rateOverTime);
      if (schedule.rateOverDistance !== 0) this.addByRate(byDistance, schedule.rateOverDistance);
      this.ticks += piece.ticks;
      piece.startInStep += piece.seconds;
      this.loopTime += piece.seconds;
      if (this.loopTime < schedule.duration - tolerance) continue;
      this.emitting = schedule.loop;
      if (schedule.loop) {
        this.loops++;
        this.loopTime = 0;
      }
    }
    this.hasJustEnded = wasEmitting && !this.emitting;
    this.overrun = this.hasJustEnded ? seconds - piece.startInStep : 0;
    this.updatePhase();
  }

  private updatePhase(): void {
    this.phase = Math.min(this.loopTime / this.schedule.duration, 1);
  }

  private random(stream: number, first: number, second: number): number {
    return uniformOnHost(mixOnHost(mixOnHost(mixOnHost(this.key + stream) + first) + second));
  }

  /** Over the ticks of the piece, each by its share of it. */
  private meanDraw(stream: number): number {
    const { ticks } = this;
    const span = Math.min(piece.ticks, mostDraws);
    let mean = 0;
    for (let tick = Math.floor(ticks); span > 0 && tick < ticks + span; tick++)
      mean += (this.random(stream, tick, 0) * (Math.min(tick + 1, ticks + span) - Math.max(tick, ticks))) / span;
    return mean;
  }

  private addRun(): void {
    const { offset, spacing } = run;
    const { stepSeconds } = this;
    const { duration } = this.schedule;
    run.fraction = (piece.startInStep + offset) / stepSeconds;
    run.fractionStep = spacing / stepSeconds;
    run.phase = (this.loopTime + offset) / duration;
    run.phaseStep = spacing / duration;
    birthRuns.add(run);
  }

  /** The k-th birth comes when the accumulated rate reaches k. */
  private addByRate(stream: number, rate: MinMaxCurve): void {
    const { seconds } = piece;
    const extent = stream === byTime ? seconds : (this.distance * seconds) / this.stepSeconds;
    const middle = (this.loopTime + seconds / 2) / this.schedule.duration;
    const perUnit = typeof rate === 'number' ? rate : evaluateCurve(rate, middle, this.meanDraw(stream));
    const gained = perUnit * extent * this.rate;
    if (gained <= 0) return;
    const owed = stream === byTime ? this.owedByTime : this.owedByDistance;
    const count = Math.floor(owed + gained + tolerance * Math.max(1, gained));
    if (stream === byTime) this.owedByTime = owed + gained - count;
    else this.owedByDistance = owed + gained - count;
    if (count === 0) return;
    run.wanted = count;
    run.offset = Math.min((1 - owed) / gained, 1) * seconds;
    run.spacing = seconds / gained;
    this.addRun();
  }

  /** A cycle fires if it is due from the start of the piece up to, but not at, its end. */
  private addBursts(): void {
    const { bursts } = this.schedule;
    for (let index = 0; index < bursts.length; index++) {
      const { time, count, cycleCount, repeatInterval, probability } = bursts[index];
      const stream = firstBurstStream + 2 * index;
      const first = Math.max(0, Math.ceil((this.loopTime - tolerance - time) / repeatInterval));
      const end = Math.ceil((this.loopTime + piece.seconds - tolerance - time) / repeatInterval);
      for (let cycle = first; cycle < Math.min(end, cycleCount || Infinity); cycle++) {
        if (this.random(stream, this.loops, cycle) >= probability) continue;
        const due = time + cycle * repeatInterval;
        const births = evaluateCurve(count, due / this.schedule.duration, this.random(stream + 1, this.loops, cycle));
        // A burst is never thinned to nothing, or an effect would lose its one flash.
        const least = Number(births >= 0.5 && this.rate > 0);
        run.wanted = Math.max(Math.round(births * this.rate), least);
        run.offset = Math.max(0, due - this.loopTime);
        run.spacing = 0;
        this.addRun();
      }
    }
  }
}
