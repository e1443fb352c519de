import { Pose } from '../base/pose';

let placesSeen = 0;

/** Where an effect stands in the world and where its custom space is, with what else a step takes from outside. */
export class StepInputs {
  readonly effect = new Pose();
  /** The node that a game gave. Without one it is `effect` itself. */
  readonly space: Pose;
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

  constructor(private readonly hasSpace: boolean) {
    this.space = hasSpace ? new Pose() : this.effect;
  }

  moveTo(effect: Pose, space: Pose, scale: number): void {
    if (scale === this.scale && effect.equals(this.effect) && (!this.hasSpace || space.equals(this.space))) return;
    this.effect.copy(effect);
    if (this.hasSpace) this.space.copy(space);
    this.scale = scale;
    this.noteMove();
  }

  copy(other: StepInputs): this {
    if (this.place !== other.place) {
      this.effect.copy(other.effect);
      if (this.hasSpace) this.space.copy(other.space);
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
    return new StepInputs(this.hasSpace).copy(this);
  }

  equals({ place, rate, allowance, distance }: StepInputs): boolean {
    return place === this.place && rate === this.rate && allowance === this.allowance && distance === this.distance;
  }

  blend(from: StepInputs, to: StepInputs, share: number): this {
    if (from.place === to.place) this.copy(to);
    else {
      this.effect.blend(from.effect, to.effect, share);
      if (this.hasSpace) this.space.blend(from.space, to.space, share);
      this.scale = from.scale + (to.scale - from.scale) * share;
      this.rate = to.rate;
      this.allowance = to.allowance;
      this.noteMove();
    }
    this.distance = from.distance + (to.distance - from.distance) * share;
    return this;
  }

  distanceTo(other: StepInputs): number {
    return this.place === other.place ? 0 : this.effect.distanceTo(other.effect);
  }

  private noteMove(): void {
    this.largest = Math.max(this.effect.largestScale, this.scale);
    this.smallest = Math.min(this.effect.smallestScale, this.scale);
    this.place = ++placesSeen;
  }
}
