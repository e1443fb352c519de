/** One parameter of one instance, at each moment that matters to its steps. */
import { limits } from '../../base/limits';
import type { Pose } from '../../base/pose';
import type { Parameter, ParameterValue } from '../../fields/parameters';
import type { Gradient, Vector3 } from '../../fields/values';
import type { ParameterMoment } from '../../stack/parameter-readers';
import type { Socket } from './socket';

const mostNumbers = { number: 1, color: 4, gradient: 0, point: 3, path: 3 * limits.pathPoints };

/** A value that can be overwritten, so that setting and stepping make no garbage. */
export class Sample {
  /** 0 while the game has set none. Otherwise points that have the same source lie on one path. */
  source = 0;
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

  copy({ source, length, gradient, numbers }: Sample): this {
    this.source = source;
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
    return this.source === other.source && this.length === other.length;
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

export class Track {
  readonly name: string;
  readonly hasPoints: boolean;
  /** The default, or the variant's value. Its points are in the effect's space, and all others in the world. */
  readonly base: Sample;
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
    this.base = new Sample(capacity);
    this.given = new Sample(capacity);
    this.now = new Sample(capacity);
    this.frameStart = new Sample(capacity);
    this.stepped = new Sample(capacity);
    this.previous = new Sample(capacity);
  }

  at(moment: ParameterMoment): Sample {
    const { previous, stepped } = this;
    // A point that has jumped has not passed what lies between.
    const sample = moment === 'now' ? this.now : moment === 'previous' && previous.joins(stepped) ? previous : stepped;
    return sample.source > 0 ? sample : this.base;
  }

  point(moment: ParameterMoment, effectPose: Pose, into: Float64Array, index: number): void {
    const sample = this.at(moment);
    if (sample === this.base && this.socket?.locate(moment, effectPose, into)) return;
    const first = Math.min(3 * index, sample.length - 3);
    for (let axis = 0; axis < 3; axis++) into[axis] = sample.numbers[first + axis];
    if (sample === this.base) effectPose.transformPoint(into);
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
