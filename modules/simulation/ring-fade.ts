const fadeSeconds = 0.5;

/** A ring buffer's particles never die of age, so after `stop` they fade out, or the effect would never finish. */
export class RingFade {
  private stepsLeft = 0;
  private steps = 0;

  /** Of their alpha. */
  get share(): number {
    return this.stepsLeft > 0 ? this.stepsLeft / this.steps : 1;
  }

  start(stepSeconds: number): void {
    if (this.stepsLeft === 0) this.stepsLeft = this.steps = Math.ceil(fadeSeconds / stepSeconds);
  }

  cancel(): void {
    this.stepsLeft = 0;
  }

  /** Says whether this step ends it. */
  step(): boolean {
    return this.stepsLeft > 0 && --this.stepsLeft === 0;
  }
}
