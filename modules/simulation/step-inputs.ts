import { Pose } from '../base/pose';
import * as stored from './columns/stored';

export { stored };

let placesSeen = 0;

/** Where an effect stands in the world and where its custom space is, with what else a step takes from outside. */
export class StepInputs {
  readonly effect = new Pose();
  /** The node that a game gave. Without one it is `effect` itself. */
  space = this.effect;
  /** The instance's own, which `effect` includes and which no scaling mode leaves out. */
  scale = 1;
  /** Equal numbers mean equal poses and scales, so an effect that stands still costs no work on them. */
  place = 0;
  /** The greatest and the least that `effect` and `scale` magnify by. */
  largest = 1;
  smallest = 1;
  /** Multiplies emission. */
  rate = 1;
  /** The share of its emission that the scene's budget leaves it. */
  allowance = 1;
  /** From the nearest camera, in metres at a scale of 1. */
  distance = 0;
  private ownSpace: Pose | undefined = undefined;

  /** Whether its numbers in a row say all about it. */
  get fitsRow(): boolean {
    return this.space === this.effect && !this.effect.skew;
  }

  /** Says whether that is a move. */
  moveTo(effect: Pose, space: Pose | undefined, scale: number): boolean {
    if (scale === this.scale && effect.equals(this.effect) && (!space || space.equals(this.space))) return false;
    this.effect.copy(effect);
    this.takeSpace(!!space)?.copy(space!);
    this.scale = scale;
    this.noteMove();
    return true;
  }

  copy(other: StepInputs): this {
    if (this.place !== other.place) {
      this.effect.copy(other.effect);
      this.takeSpace(other.space !== other.effect)?.copy(other.space);
      this.scale = other.scale;
      this.largest = other.largest;
      this.smallest = other.smallest;
      this.place = other.place;
    }
    this.rate = other.rate;
    this.allowance = other.allowance;
    this.distance = other.distance;
    return this;
  }

  clone(): StepInputs {
    return new StepInputs().copy(this);
  }

  /** For one that `fitsRow`. */
  load(numbers: Float64Array, at: number): this {
    this.rate = numbers[at + stored.rate];
    this.allowance = numbers[at + stored.allowance];
    this.distance = numbers[at + stored.distance];
    if (this.place === numbers[at + stored.place]) return this;
    const { effect } = this;
    const { values } = effect;
    this.place = numbers[at + stored.place];
    this.scale = numbers[at + stored.scale];
    this.largest = numbers[at + stored.largest];
    this.smallest = numbers[at + stored.smallest];
    for (let i = 0; i < 10; i++) values[i] = numbers[at + stored.pose + i];
    effect.skew = undefined;
    this.space = effect;
    return this;
  }

  store(numbers: Float64Array, at: number): void {
    numbers[at + stored.rate] = this.rate;
    numbers[at + stored.allowance] = this.allowance;
    numbers[at + stored.distance] = this.distance;
    if (this.place === numbers[at + stored.place]) return;
    const { values } = this.effect;
    numbers[at + stored.place] = this.place;
    numbers[at + stored.scale] = this.scale;
    numbers[at + stored.largest] = this.largest;
    numbers[at + stored.smallest] = this.smallest;
    for (let i = 0; i < 10; i++) numbers[at + stored.pose + i] = values[i];
  }

  equals({ place, rate, allowance, distance }: StepInputs): boolean {
    return place === this.place && rate === this.rate && allowance === this.allowance && distance === this.distance;
  }

  /** For two in different places. */
  blend(from: StepInputs, to: StepInputs, share: number): void {
    this.effect.blend(from.effect, to.effect, share);
    this.takeSpace(to.space !== to.effect)?.blend(from.space, to.space, share);
    this.scale = from.scale + (to.scale - from.scale) * share;
    this.rate = to.rate;
    this.allowance = to.allowance;
    this.noteMove();
  }

  private takeSpace(isOwn: boolean): Pose | undefined {
    if (isOwn) return (this.space = this.ownSpace ??= new Pose());
    this.space = this.effect;
    return undefined;
  }

  private noteMove(): void {
    this.largest = Math.max(this.effect.largestScale, this.scale);
    this.smallest = Math.min(this.effect.smallestScale, this.scale);
    this.place = ++placesSeen;
  }
}
