import { Pose } from './pose';

/** Where an effect stands in the world, and where the node is that a game gave as its custom space. */
export class Stance {
  readonly effect = new Pose();
  readonly space = new Pose();

  copy(other: Stance): this {
    this.effect.copy(other.effect);
    this.space.copy(other.space);
    return this;
  }

  equals(other: Stance): boolean {
    return this.effect.equals(other.effect) && this.space.equals(other.space);
  }

  blend(from: Stance, to: Stance, share: number): this {
    this.effect.blend(from.effect, to.effect, share);
    this.space.blend(from.space, to.space, share);
    return this;
  }
}
