import type { Kernel } from '../../../shaders/language/kernel';
import type { System } from '../../format/effect';
import type { ParameterMoment } from '../../stack/parameter-readers';
import type { Stream } from '../executor';
import { parameters } from '../parameters';
import { tolerance } from '../plan/schedule';
import { clock, clockOf } from '../scheduler';
import type { StepInputs } from '../step-inputs';
import type { SystemState } from '../system-state';
import { bladeSlot, sample } from './blade-segments';

/** A longer trail spaces its samples out. */
const mostSamples = 64;
/** In seconds. A frame that is longer is sampled along the way too. */
const longestSpan = 0.15;
/** In metres. */
const stillWithin = 1e-5;

/** Beyond those: the two that shape the tail, the ends of a sweep, and a head that is only drawn. */
const roomForSamples = mostSamples + 8;

export const mostBladePoints = ({ trails }: System): number => roomForSamples * (trails.blade.segments + 1);

/** The blade that was last located: its base, and then its tip. */
const found = new Float64Array(6);
const point = new Float64Array(3);

/** How far the further end of the blade that was found lies from where it is in `numbers`. */
function moveFrom(numbers: Float64Array, at: number): number {
  let most = 0;
  for (let i = 0; i < 6; i += 3) {
    const x = found[i] - numbers[at + i];
    const y = found[i + 1] - numbers[at + i + 1];
    const z = found[i + 2] - numbers[at + i + 2];
    most = Math.max(most, x * x + y * y + z * z);
  }
  return Math.sqrt(most);
}

/**
 * Where a system's blade has been, which the host keeps for both back ends. It is sampled where frames have put it, and
 * not at the steps between them, since those lie on straight lines and would give the spline corners.
 */
export class BladeTrail {
  /** Oldest first. */
  private readonly samples = new Float64Array(roomForSamples * sample.words);
  private count = 0;
  /** The next sample joins the last. */
  private isSweeping = false;
  /** Where the last step left the blade, and the system's seconds then. */
  private readonly stepped = new Float64Array(7);
  readonly counted = undefined;

  constructor(
    private readonly owner: SystemState,
    readonly kind: string | undefined,
  ) {}

  /** Above 0 while any of it shows, which keeps an effect from finishing. */
  get bound(): number {
    return this.count > 1 ? this.count : 0;
  }

  get isEmpty(): boolean {
    return this.count === 0 && !this.owner.emitting && !this.owner.hasJustEnded;
  }

  get mostSegments(): number {
    return (this.isSweeping ? this.count : this.bound) * (this.owner.system.trails.blade.segments + 1);
  }

  afterStep(from: StepInputs, to: StepInputs): void {
    const { owner, stepped, samples } = this;
    const { timeline, hasJustEnded } = owner;
    const step = clockOf(owner, clock.stepSeconds);
    const time = (stepped[6] += step);
    this.dropExpired();
    const isDelayed = !this.isSweeping && clockOf(owner, clock.loopTime) < tolerance;
    if (!hasJustEnded && (!owner.emitting || isDelayed || clockOf(owner, clock.delay) > 0)) {
      this.isSweeping = false;
      return;
    }
    this.locate('previous', from);
    if (!this.isSweeping || moveFrom(stepped, 0) > stillWithin) this.add(time - step, false);
    this.locate('stepped', to);
    stepped.set(found);
    this.isSweeping = !hasJustEnded;

    const waited = time - samples[(this.count - 1) * sample.words + sample.left];
    const { isStepDue, lag } = timeline;
    if (hasJustEnded) return this.add(time, true);
    if (waited < owner.system.trails.blade.lifetime / mostSamples || (isStepDue && waited < longestSpan)) return;
    if (isStepDue || lag <= 0) return this.add(time, true);
    this.locate('now', timeline.now);
    this.add(time + (1 - lag) * step, true);
  }

  /** Its samples are in the world. */
  shift(): void {}

  /** With the kernel of `segmentRecordOf`. */
  writeSegments(kernel: Kernel, into: Stream): void {
    const { owner, samples } = this;
    const { timeline, origin } = owner;
    const { lag } = timeline;
    const time = this.stepped[6] + (lag > 0 ? (1 - lag) * clockOf(owner, clock.stepSeconds) : 0);
    const { lifetime, segments } = owner.system.trails.blade;
    const count = this.count + Number(this.reachesHead(time));
    if (count < 2) return;

    const start = parameters.append(count * sample.words);
    const { floats, ints } = parameters;
    const travelled = samples[(count - 1) * sample.words + sample.metres];
    let length = 0;
    for (let at = 0; at < count * sample.words; at += sample.words) {
      const to = start + at;
      for (let i = 0; i < 6; i++) floats[to + i] = samples[at + i] - origin[i % 3];
      const age = (floats[to + sample.arrived] = time - samples[at + sample.arrived]);
      const metres = (floats[to + sample.metres] = travelled - samples[at + sample.metres]);
      floats[to + sample.left] = time - samples[at + sample.left];
      floats[to + sample.goesOn] = samples[at + sample.goesOn];
      if (at === 0 || length > 0 || age >= lifetime) continue;
      const older = to - sample.words;
      const kept = Math.min((lifetime - age) / Math.max(floats[older + sample.left] - age, 1e-9), 1);
      length = metres + (floats[older + sample.metres] - metres) * kept;
    }
    ints[bladeSlot.samples] = start;
    ints[bladeSlot.count] = count;
    floats[bladeSlot.length] = length;
    floats[bladeSlot.travelled] = travelled;
    owner.run(kernel, (count - 1) * (segments + 1), into);
  }

  clear(): void {
    this.count = 0;
    this.isSweeping = false;
  }

  dispose(): void {}

  private locate(moment: ParameterMoment, { effect }: StepInputs): void {
    const { system, plan, timeline } = this.owner;
    const { blade } = system.trails;
    for (let at = 0; at < 6; at += 3) {
      const name = at === 0 ? blade.base : blade.tip;
      if (name) timeline.parameters!.point(name, moment, effect, point);
      else {
        const own = at === 0 ? blade.basePosition : blade.tipPosition;
        for (let i = 0; i < 3; i++) point[i] = own[i];
        plan.poseInEffect.transformPoint(point);
        effect.transformPoint(point);
      }
      found.set(point, at);
    }
  }

  /** Writes a sample past the last for where the blade is drawn, and says so, if it has swept on since. */
  private reachesHead(time: number): boolean {
    const { timeline, emitting } = this.owner;
    if (!this.isSweeping || !emitting) return false;
    this.locate('stepped', timeline.stepped);
    if (moveFrom(this.stepped, 0) > stillWithin) return false;
    this.locate('now', timeline.now);
    return this.writeNext(time, true);
  }

  private add(time: number, joinsLast: boolean): void {
    if (this.count + 2 > roomForSamples) this.dropOldest();
    if (this.writeNext(time, joinsLast)) this.count++;
    else this.samples[(this.count - 1) * sample.words + sample.left] = time;
  }

  /** Of the blade that was found. It writes nothing, and says so, if that has stayed at the last sample. */
  private writeNext(time: number, joinsLast: boolean): boolean {
    const { samples, count } = this;
    const at = count * sample.words;
    const last = at - sample.words;
    const moved = joinsLast ? moveFrom(samples, last) : 0;
    if (joinsLast && moved <= stillWithin) return false;
    samples.set(found, at);
    samples[at + sample.arrived] = samples[at + sample.left] = time;
    samples[at + sample.metres] = count > 0 ? samples[last + sample.metres] + moved : 0;
    samples[at + sample.goesOn] = 0;
    if (count > 0) samples[last + sample.goesOn] = Number(joinsLast);
    return true;
  }

  /** A sample is kept for as long as it shapes the span after its own. */
  private dropExpired(): void {
    const { samples, stepped, owner } = this;
    const born = stepped[6] - owner.system.trails.blade.lifetime;
    while (this.count > 2 && samples[2 * sample.words + sample.arrived] <= born) this.dropOldest();
    if (!this.isSweeping && this.count > 0 && samples[(this.count - 1) * sample.words + sample.arrived] <= born)
      this.count = 0;
  }

  private dropOldest(): void {
    this.samples.copyWithin(0, sample.words, this.count-- * sample.words);
  }
}
