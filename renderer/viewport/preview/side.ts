import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import type { Backend } from '../../../modules/format/effect';
import type { OverdrawStats } from '../../../modules/protocol/capture-job';

/** One picture in the viewport, and the instance behind it. */
export class Side {
  readonly canvas = document.createElement('canvas');
  instance: ToolInstance | undefined;
  /** Of the picture on show, in the overdraw view. */
  overdraw: OverdrawStats | undefined;
  /** Of the last picture: on the main thread, and on the adapter if it has timestamps and sides are compared. */
  drawMilliseconds: { main: number; adapter?: number } | undefined;

  /** With no `backend`, each system runs on its own. */
  constructor(readonly backend?: Backend) {}

  show(picture: ImageBitmap, overdraw: OverdrawStats | undefined): void {
    this.overdraw = overdraw;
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
