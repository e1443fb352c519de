/** One parameter of one instance, at each moment that matters to its steps. */
import { limits } from '../../base/limits';
import { memoized } from '../../base/memoized';
import type { Pose } from '../../base/pose';
import type { Parameter, ParameterValue, Variant } from '../../fields/parameters';
import type { Gradient, Vector3 } from '../../fields/values';
import { valueIn } from '../../format/parameters';
import type { ParameterMoment } from '../../stack/parameter-readers';
import type { Socket } from './socket';

const mostNumbers = { number: 1, color: 4, gradient: 0, point: 3, path: 3 * limits.pathPoints };

/** A value that can be overwritten, so that setting and stepping make no garbage. */
export class Sample {
  /** 0 while the game has set none. Otherwise points that have the same source lie on one path. */
  source = 0;
  /** Whose value counts while none is set. */
  variant: string | undefined = undefined;
  length = 0;
  gradient: Gradient | undefined = undefined;
  readonly numbers: number[];

  constructor(capacity: number) {
    this.numbers = Array.from({ length: capacity }, () => 0.5);
  }

  /** Takes a checked value. */
  take(value: ParameterValue): this {
    this.length = 0;
    if (typeof value === 'number') this.numbers[this.length++] = value;
    else if ('colors' in value) this.gradient = value;
    else this.append(value);
    return this;
  }

  copy({ source, variant, length, gradient, numbers }: Sample): this {
    this.source = source;
    this.variant = variant;
    this.length = length;
    this.gradient = gradient;
    for (let i = 0; i < length; i++) this.numbers[i] = numbers[i];
    return this;
  }

  clone(): Sample {
    return new Sample(this.length).copy(this);
  }

  /** Whether a point can have moved from one to the other. */
  joins(other: Sample): boolean {
    return (
      this.source === other.source && (this.source > 0 ? this.length === other.length : this.variant === other.variant)
    );
  }

  equals(other: Sample): boolean {
    if (!this.joins(other) || this.gradient !== other.gradient) return false;
    for (let i = 0; i < this.length; i++) if (this.numbers[i] !== other.numbers[i]) return false;
    return true;
  }

  unset(): void {
    this.source = this.length = 0;
    this.gradient = undefined;
  }

  private append(parts: readonly (number | Vector3)[]): void {
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (typeof part === 'number') this.numbers[this.length++] = part;
      else this.append(part);
    }
  }
}

/** A parameter's default and each variant's value, which all instances share. Their points are in the effect's space. */
interface Defaults {
  readonly own: Sample;
  readonly byVariant: ReadonlyMap<string, Sample>;
}

const defaultsOf = memoized((variants: readonly Variant[]) =>
  memoized((parameter: Parameter): Defaults => {
    const sampleIn = (variant?: Variant): Sample => new Sample(0).take(valueIn(variant, parameter));
    return { own: sampleIn(), byVariant: new Map(variants.map((variant) => [variant.name, sampleIn(variant)])) };
  }),
);

export class Track {
  readonly name: string;
  readonly hasPoints: boolean;
  private defaults!: Defaults;
  /** As the game has it. `now` is earlier while calls that had to wait have their turn. */
  readonly given: Sample;
  readonly now: Sample;
  readonly frameStart: Sample;
  readonly stepped: Sample;
  readonly previous: Sample;
  /** For each point, the node that it follows, if any. */
  readonly nodes: unknown[] = [];
  followsNodes = false;
  /** It stands in for a point's default. */
  socket: Socket | undefined = undefined;
  /** What each recorded step changed it to. */
  recorded: Map<number, Sample> | undefined = undefined;

  constructor(public parameter: Parameter) {
    const capacity = mostNumbers[parameter.type];
    this.name = parameter.name;
    this.hasPoints = parameter.type === 'point' || parameter.type === 'path';
    this.given = new Sample(capacity);
    this.now = new Sample(capacity);
    this.frameStart = new Sample(capacity);
    this.stepped = new Sample(capacity);
    this.previous = new Sample(capacity);
  }

  /** For a declaration of the same name and type. */
  declare(parameter: Parameter, variants: readonly Variant[]): void {
    this.parameter = parameter;
    this.defaults = defaultsOf(variants)(parameter);
    this.keepInRange();
  }

  /** Itself if the game has set it, and then its points are in the world. */
  orDefault(sample: Sample): Sample {
    if (sample.source > 0) return sample;
    return (sample.variant !== undefined && this.defaults.byVariant.get(sample.variant)) || this.defaults.own;
  }

  at(moment: ParameterMoment): Sample {
    const { previous, stepped } = this;
    // A point that has jumped has not passed what lies between.
    const sample = moment === 'now' ? this.now : moment === 'previous' && previous.joins(stepped) ? previous : stepped;
    return this.orDefault(sample);
  }

  point(moment: ParameterMoment, effectPose: Pose, into: Float64Array, index: number): void {
    const sample = this.at(moment);
    if (sample.source === 0 && this.socket?.locate(moment, effectPose, into)) return;
    const first = Math.min(3 * index, sample.length - 3);
    for (let axis = 0; axis < 3; axis++) into[axis] = sample.numbers[first + axis];
    if (sample.source === 0) effectPose.transformPoint(into);
  }

  /** For a step that ends a share of the way through the frame. */
  step(share: number): void {
    const { frameStart, now, stepped } = this;
    this.previous.copy(stepped);
    stepped.copy(now);
    if (!this.hasPoints || !frameStart.joins(now)) return;
    for (let i = 0; i < now.length; i++) stepped.numbers[i] += (frameStart.numbers[i] - now.numbers[i]) * (1 - share);
  }

  /** Takes it to where it is now, with no path between. */
  settle(): void {
    this.previous.copy(this.stepped.copy(this.frameStart.copy(this.now)));
  }

  /** For a number that was set before an edit narrowed its range. */
  keepInRange(): void {
    const { parameter, given, now } = this;
    if (parameter.type !== 'number') return;
    for (const { numbers } of [given, now]) numbers[0] = Math.min(Math.max(numbers[0], parameter.min), parameter.max);
  }

  unset(): void {
    this.given.unset();
    this.now.unset();
    this.nodes.fill(undefined);
    this.followsNodes = false;
  }
}
