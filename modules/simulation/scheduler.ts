/** A system's clock, and the exact moment of each birth. It runs on the host, in doubles, for both back ends. */
import { mixOnHost, uniformOnHost } from '../../shaders/language/hash';
import { evaluateCurve } from '../fields/curves';
import type { MinMaxCurve } from '../fields/values';
import { slot } from '../stack/slots';
import { isOneTick, ticksPerSecond } from '../stack/ticks';
import { birthRuns } from './birth-runs';
import * as clock from './columns/clock';
import { parameters } from './parameters';
import { type Schedule, tolerance } from './plan/schedule';
import { systemRows } from './rows';
import type { SystemState } from './system-state';
import type { HostMoment } from '../fields/formula';

export { clock };

const byTime = 0;
const byDistance = 1;
const forDelay = 2;
const firstBurstStream = 3;

/** The part of the step in hand that lies within one loop. A literal could share its shape, and so box its numbers. */
const piece = new (class {
  startInStep = 0;
  seconds = 0;
  ticks = 0;
})();

/** A piece that is longer takes the mean draw of its first ticks. */
const mostDraws = 256;

/** The run in hand. Its `offset` and `spacing` are in seconds, from the start of the piece. */
const run = { wanted: 0, offset: 0, spacing: 0, fraction: 0, fractionStep: 0, phase: 0, phaseStep: 0 };

/** What an expression sees. */
const moment = {
  system: undefined as SystemState | undefined,
  time: 0,
  seconds: 0,
  get parameters() {
    return this.system!.timeline.parameters;
  },
  get effectPose() {
    return this.system!.timeline.stepped.effect;
  },
  get emitterPose() {
    return this.system!.plan.poseInEffect;
  },
};

/** So many seconds after the start of the piece in hand. */
function momentOf(system: SystemState, value: MinMaxCurve, offset: number): HostMoment | undefined {
  if (typeof value === 'number' || !('expression' in value)) return undefined;
  moment.system = system;
  moment.seconds = clockOf(system, clock.stepSeconds);
  moment.time = Math.max(0, clockOf(system, clock.time) - moment.seconds + piece.startInStep + offset);
  return moment;
}

export const ticksInStep = (seconds: number): number => (isOneTick(seconds) ? 1 : seconds * ticksPerSecond);

export function clockOf({ row }: SystemState, column: number): number {
  return systemRows.numbers[row + column];
}

/** The share of the loop that has passed. */
export function phaseOf({ row, plan }: SystemState): number {
  return Math.min(systemRows.numbers[row + clock.loopTime] / plan.schedule.duration, 1);
}

/** Whether any birth may still come in this play. */
export function hasMore({ emitting, row, plan }: SystemState): boolean {
  return emitting && systemRows.numbers[row + clock.loopTime] <= plan.schedule.lastBirth;
}

/** For how many steps `emitting` is sure to stay as it is, up to `most`. */
export function steadySteps({ emitting, row, plan }: SystemState, most: number): number {
  const { numbers } = systemRows;
  const seconds = numbers[row + clock.stepSeconds];
  const { loop, duration } = plan.schedule;
  if (!emitting || loop || seconds <= 0) return most;
  return Math.min(Math.floor((duration - numbers[row + clock.loopTime]) / seconds) - 1, most) | 0;
}

export function resetClock(system: SystemState): void {
  const { numbers } = systemRows;
  const { row } = system;
  system.emitting = false;
  numbers[row + clock.time] =
    numbers[row + clock.loopTime] =
    numbers[row + clock.loops] =
    numbers[row + clock.ticks] =
      0;
}

/** `delay` replaces the system's own. */
export function startClock(system: SystemState, delay?: number): void {
  const { numbers } = systemRows;
  const { row } = system;
  const { startDelay } = system.plan.schedule;
  if (numbers[row + clock.time] > 0) numbers[row + clock.loops]++;
  system.emitting = true;
  numbers[row + clock.time] = numbers[row + clock.loopTime] = 0;
  numbers[row + clock.owed + byTime] = numbers[row + clock.owed + byDistance] = 0;
  numbers[row + clock.delay] =
    delay ??
    (startDelay &&
      Math.max(
        0,
        evaluateCurve(
          startDelay,
          0,
          random(row, forDelay, numbers[row + clock.loops], 0),
          momentOf(system, startDelay, -Infinity),
        ),
      ));
}

/** Runs up to so many steps that come after the last birth and end before the loop does. Returns how many are left. */
export function glide({ row, plan, emitting }: SystemState, steps: number): number {
  const { numbers } = systemRows;
  const { lastBirth, duration } = plan.schedule;
  const seconds = numbers[row + clock.stepSeconds];
  let loopTime = numbers[row + clock.loopTime];
  if (!emitting || loopTime <= Math.max(lastBirth + tolerance, 0) || seconds <= tolerance) return steps;
  const each = ticksInStep(seconds);
  let time = numbers[row + clock.time];
  let ticks = numbers[row + clock.ticks];
  for (; steps > 0 && loopTime + seconds < duration - tolerance; steps--) {
    time += seconds;
    loopTime += seconds;
    ticks += each;
  }
  numbers[row + clock.time] = time;
  numbers[row + clock.loopTime] = loopTime;
  numbers[row + clock.ticks] = ticks;
  return steps;
}

/** Adds the births of one step to `birthRuns`. */
export function stepClock(system: SystemState): void {
  const { numbers } = systemRows;
  const { row, emitting: wasEmitting } = system;
  const { schedule } = system.plan;
  const seconds = numbers[row + clock.stepSeconds];
  piece.startInStep = Math.min(numbers[row + clock.delay], seconds);
  numbers[row + clock.delay] -= piece.startInStep;
  numbers[row + clock.time] += seconds;
  while (system.emitting && seconds - piece.startInStep > tolerance) {
    const loopTime = numbers[row + clock.loopTime];
    piece.seconds = Math.max(0, Math.min(seconds - piece.startInStep, schedule.duration - loopTime));
    piece.ticks = isOneTick(seconds) ? 1 : piece.seconds * ticksPerSecond;
    if (loopTime <= schedule.lastBurst + tolerance) addBursts(system, schedule);
    if (schedule.rateOverTime !== 0) addByRate(system, schedule, byTime, schedule.rateOverTime);
    if (schedule.rateOverDistance !== 0) addByRate(system, schedule, byDistance, schedule.rateOverDistance);
    numbers[row + clock.ticks] += piece.ticks;
    piece.startInStep += piece.seconds;
    if ((numbers[row + clock.loopTime] = loopTime + piece.seconds) < schedule.duration - tolerance) continue;
    system.emitting = schedule.loop;
    if (schedule.loop) {
      numbers[row + clock.loops]++;
      numbers[row + clock.loopTime] = 0;
    }
  }
  system.hasJustEnded = wasEmitting && !system.emitting;
  numbers[row + clock.overrun] = system.hasJustEnded ? seconds - piece.startInStep : 0;
}

/** Tells the system's kernels. */
export function writeClock({ row, plan }: SystemState, withTime: boolean): void {
  const { numbers } = systemRows;
  const { ints, floats } = parameters;
  const seconds = numbers[row + clock.stepSeconds];
  ints[slot.systemKey] = numbers[row + clock.key];
  floats[slot.stepSeconds] = plan.stepSeconds;
  floats[slot.speed] = numbers[row + clock.speed];
  floats[slot.ticksPerStep] = ticksInStep(seconds);
  if (!withTime) return;
  floats[slot.stepsPerSecond] = plan.stepsPerSecond;
  // The offset keeps the ends of common steps off the starts of ticks, where rounding could count one twice.
  const ticks = numbers[row + clock.time] * ticksPerSecond + 0.371;
  floats[slot.tickPhase] = ticks - Math.floor(ticks);
  floats[slot.time] = numbers[row + clock.time];
  floats[slot.loopPhase] = Math.min(numbers[row + clock.loopTime] / plan.schedule.duration, 1);
}

function random(row: number, stream: number, first: number, second: number): number {
  return uniformOnHost(mixOnHost(mixOnHost(mixOnHost(systemRows.numbers[row + clock.key] + stream) + first) + second));
}

/** Over the ticks of the piece, each by its share of it. */
function meanDraw(row: number, stream: number): number {
  const ticks = systemRows.numbers[row + clock.ticks];
  const span = Math.min(piece.ticks, mostDraws);
  let mean = 0;
  for (let tick = Math.floor(ticks); span > 0 && tick < ticks + span; tick++)
    mean += (random(row, stream, tick, 0) * (Math.min(tick + 1, ticks + span) - Math.max(tick, ticks))) / span;
  return mean;
}

function addRun(row: number, { duration }: Schedule): void {
  const { numbers } = systemRows;
  const { offset, spacing } = run;
  const stepSeconds = numbers[row + clock.stepSeconds];
  run.fraction = (piece.startInStep + offset) / stepSeconds;
  run.fractionStep = spacing / stepSeconds;
  run.phase = (numbers[row + clock.loopTime] + offset) / duration;
  run.phaseStep = spacing / duration;
  birthRuns.add(run);
}

/** The k-th birth comes when the accumulated rate reaches k. */
function addByRate(system: SystemState, schedule: Schedule, stream: number, rate: MinMaxCurve): void {
  const { row } = system;
  const { numbers } = systemRows;
  const { seconds } = piece;
  const extent =
    stream === byTime ? seconds : (numbers[row + clock.distance] * seconds) / numbers[row + clock.stepSeconds];
  const perUnit =
    typeof rate === 'number'
      ? rate
      : evaluateCurve(
          rate,
          (numbers[row + clock.loopTime] + seconds / 2) / schedule.duration,
          meanDraw(row, stream),
          momentOf(system, rate, seconds / 2),
        );
  const gained = perUnit * extent * numbers[row + clock.rate];
  if (gained <= 0) return;
  const owed = numbers[row + clock.owed + stream];
  const count = Math.floor(owed + gained + tolerance * Math.max(1, gained));
  numbers[row + clock.owed + stream] = owed + gained - count;
  if (count === 0) return;
  run.wanted = count;
  run.offset = Math.min((1 - owed) / gained, 1) * seconds;
  run.spacing = seconds / gained;
  addRun(row, schedule);
}

/** A cycle fires if it is due from the start of the piece up to, but not at, its end. */
function addBursts(system: SystemState, schedule: Schedule): void {
  const { row } = system;
  const { numbers } = systemRows;
  const { bursts, duration } = schedule;
  const loopTime = numbers[row + clock.loopTime];
  for (let index = 0; index < bursts.length; index++) {
    const { time, count, cycleCount, repeatInterval, probability } = bursts[index];
    const stream = firstBurstStream + 2 * index;
    const first = Math.max(0, Math.ceil((loopTime - tolerance - time) / repeatInterval));
    const end = Math.ceil((loopTime + piece.seconds - tolerance - time) / repeatInterval);
    for (let cycle = first; cycle < Math.min(end, cycleCount || Infinity); cycle++) {
      const loops = numbers[row + clock.loops];
      const rate = numbers[row + clock.rate];
      if (random(row, stream, loops, cycle) >= probability) continue;
      const due = time + cycle * repeatInterval;
      const births = evaluateCurve(
        count,
        due / duration,
        random(row, stream + 1, loops, cycle),
        momentOf(system, count, due - loopTime),
      );
      // A burst is never thinned to nothing, or an effect would lose its one flash.
      run.wanted = Math.max(Math.round(births * rate), Number(births >= 0.5 && rate > 0));
      run.offset = Math.max(0, due - loopTime);
      run.spacing = 0;
      addRun(row, schedule);
    }
  }
}
