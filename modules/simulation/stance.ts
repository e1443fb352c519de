import { Pose } from './pose';

/** Where an effect stands in the world, and where the node is that a game gave as its custom space, with what else a step takes from outside. */
export class Stance {
  readonly effect = new Pose();
  readonly space = new Pose();
  /** The instance's own, which `effect` includes and which no scaling mode leaves out. */
  scale = 1;
  /** Multiplies emission. */
  rate = 1;

  copy(other: Stance): this {
    this.effect.copy(other.effect);
    this.space.copy(other.space);
    this.scale = other.scale;
    this.rate = other.rate;
    return this;
  }

  equals(other: Stance): boolean {
    return (
      this.effect.equals(other.effect) &&
      this.space.equals(other.space) &&
      this.scale === other.scale &&
      this.rate === other.rate
    );
  }

  blend(from: Stance, to: Stance, share: number): this {
    this.effect.blend(from.effect, to.effect, share);
    this.space.blend(from.space, to.space, share);
    this.scale = from.scale + (to.scale - from.scale) * share;
    this.rate = to.rate;
    return this;
  }
}
