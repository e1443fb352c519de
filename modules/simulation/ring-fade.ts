const fadeSeconds = 0.5;

/** A ring buffer's particles never die of age, so after `stop` they fade out, or the effect would never finish. */
export class RingFade {
  private readonly steps: number;
  private stepsLeft: number;

  constructor(stepSeconds: number) {
    this.stepsLeft = this.steps = Math.ceil(fadeSeconds / stepSeconds);
  }

  /** Of their alpha. */
  get share(): number {
    return this.stepsLeft / this.steps;
  }

  /** Says whether this step ends it. */
  step(): boolean {
    return --this.stepsLeft === 0;
  }
}
