/** The Emission module inside a kernel, run on the clock of one parent particle for a birth sub-emitter. */
import { Struct } from '../../shaders/language/kernel';
import { ceil, reciprocal, saturate } from '../../shaders/language/math';
import { type Float, float } from '../../shaders/language/scalars';
import type { emission } from '../stack/emission';
import type { Inputs } from '../stack/module';

/** Moments are shares of the span. */
export const due = new Struct({
  burstCount: float(0),
  burstMoment: float(1),
  flowCount: float(0),
  flowMoment: float(0),
  flowSpacing: float(0),
  loopPhase: float(0),
});
export type Due = typeof due;

export type EmissionInputs = Inputs<typeof emission.fields>;

export interface ParticleClock {
  /** Seconds since the delay ended, so negative before that. One span's end is the next one's start, to the bit. */
  readonly from: Float;
  readonly to: Float;
  readonly duration: Float;
  /** When emission ends: the duration, or never. */
  readonly end: Float;
}

/** Floats miss a round count or time by far less than this. */
const tolerance = 1e-4;
const timeTolerance = 1 - 1e-6;

/** The loops that lie before a time, and the time within the next. A loop's last moment belongs to it. */
function splitTime(time: Float, { duration, end }: ParticleClock): { loops: Float; within: Float } {
  const early = time.min(end).max(0).mul(timeTolerance);
  const loops = early.div(duration).floor();
  return { loops, within: early.sub(loops.mul(duration)) };
}

export function phaseOf(clock: ParticleClock): Float {
  return saturate(splitTime(clock.from.add(clock.to).mul(0.5), clock).within.div(clock.duration));
}

/** `owed` is the part of a birth that the rates had built up. Cycles within one step share one roll of the dice. */
export function scheduleBirths(
  inputs: EmissionInputs,
  clock: ParticleClock,
  distance: Float,
  owed: Float,
  random: (stream: string) => Float,
): { due: Due; owed: Float } {
  const perSecond = reciprocal(clock.to.sub(clock.from));
  const shareAt = (time: Float): Float => saturate(time.sub(clock.from).mul(perSecond));
  const [opens, closes] = [clock.from.max(0), clock.to.min(clock.end)];
  const seconds = closes.sub(opens).max(0);

  const gained = inputs.rateOverTime
    .overLoop()
    .max(0)
    .add(inputs.rateOverDistance.overLoop().max(0).mul(distance).mul(perSecond))
    .mul(seconds);
  const flowCount = owed.add(gained).add(tolerance).floor();
  const flowSpacing = seconds.mul(perSecond).mul(reciprocal(gained));

  const [before, after] = [splitTime(clock.from, clock), splitTime(clock.to, clock)];
  let [burstCount, burstMoment] = [float(0), float(1)];
  inputs.bursts.forEach(({ time, count, cycleCount, repeatInterval, probability }, i) => {
    const most = cycleCount.equals(0).select(float(1e9), cycleCount.toFloat());
    const dueBy = (within: Float): Float => ceil(within.sub(time).div(repeatInterval)).max(0).min(most);
    const inWholeLoops = after.loops.sub(before.loops).mul(dueBy(clock.duration.mul(timeTolerance)));
    const cycles = inWholeLoops.add(dueBy(after.within)).sub(dueBy(before.within));
    const fires = cycles.greater(0).and(random(`bursts.${i}`).less(probability));
    const last = after.loops.mul(clock.duration).add(time).add(dueBy(after.within).sub(1).max(0).mul(repeatInterval));
    burstCount = burstCount.add(fires.select(count.overLoop().max(0).add(0.5).floor().mul(cycles), float(0)));
    burstMoment = fires.select(burstMoment.min(shareAt(last)), burstMoment);
  });

  const flowMoment = shareAt(opens).add(float(1).sub(owed).mul(flowSpacing));
  return {
    due: new Struct({ burstCount, burstMoment, flowCount, flowMoment, flowSpacing, loopPhase: phaseOf(clock) }),
    owed: owed.add(gained).sub(flowCount),
  };
}
