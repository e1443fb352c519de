import type { EffectInstance } from '../../modules/drawing/effect-instance';
import type { Backend } from '../../modules/prefab/effect';

/** One picture in the viewport, and the instance behind it. */
export class Side {
  readonly canvas = document.createElement('canvas');
  instance: EffectInstance | undefined;

  /** With no `backend`, each system runs on its own. */
  constructor(readonly backend?: Backend) {}

  show(picture: ImageBitmap): void {
    const { canvas } = this;
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext('bitmaprenderer', { alpha: false })!.transferFromImageBitmap(picture);
  }

  release(): void {
    this.instance?.dispose();
    this.instance = undefined;
  }
}
