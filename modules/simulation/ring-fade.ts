const fadeSeconds = 0.5;

/** A ring buffer's particles never die of age, so after `stop` they fade out, or the effect would never finish. */
export class RingFade {
  /** Of their alpha. */
  share = 1;
  private stepsLeft = 0;
  private steps = 0;

  start(stepSeconds: number): void {
    if (this.stepsLeft === 0) this.stepsLeft = this.steps = Math.ceil(fadeSeconds / stepSeconds);
  }

  cancel(): void {
    this.stepsLeft = 0;
    this.share = 1;
  }

  /** Says whether this step ends it. */
  step(): boolean {
    if (this.stepsLeft === 0) return false;
    this.share = --this.stepsLeft / this.steps || 1;
    return this.stepsLeft === 0;
  }
}
