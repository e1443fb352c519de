/** A prewarm that ends within so many frames shows at once. */
const unnoticedFrames = 3;
const fadeSeconds = 0.25;

/** Hides an instance while its prewarm is spread over frames, and then fades it in. */
export class Veil {
  opacity = 0;
  /** That of the last update. */
  frame = -1;
  private framesHidden = 0;

  update(isBehind: boolean, { frames, seconds }: { readonly frames: number; readonly seconds: number }): void {
    this.frame = frames;
    if (isBehind && this.opacity === 0) this.framesHidden++;
    else if (this.framesHidden <= unnoticedFrames || seconds === 0) this.opacity = 1;
    else this.opacity = Math.min(this.opacity + seconds / fadeSeconds, 1);
  }
}
