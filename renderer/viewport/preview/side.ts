import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import type { Backend, Effect } from '../../../modules/format/effect';
import type { OverdrawStats } from '../../../modules/protocol/capture-job';
import type { Copies } from './copies';

/** While its GPU kernels compile, a side stands still if they are needed to `start`, and plays the settings from before an `edit`. */
export type Wait = 'start' | 'edit';

/** Kernels that the device already has are ready within this, and a frame may as well wait for them. */
const graceMilliseconds = 30;

/** One picture in the viewport, and the instances behind it. */
export class Side {
  readonly canvas = document.createElement('canvas');
  /** The one that is edited, in the middle. */
  instance: ToolInstance | undefined;
  /** Any others, round it. */
  copies: Copies | undefined;
  /** A running mean for one step of all the copies. */
  copyMilliseconds: number | undefined;
  wait: Wait | undefined;
  /** Of the picture on show, in the overdraw view. */
  overdraw: OverdrawStats | undefined;
  /** Of the last picture: on the main thread, and on the adapter if it has timestamps and sides are compared. */
  drawMilliseconds: { main: number; adapter?: number } | undefined;

  /** With no `backend`, each system runs on its own. */
  constructor(readonly backend?: Backend) {}

  get instances(): ToolInstance[] {
    return this.instance ? [this.instance, ...(this.copies?.instances ?? [])] : [];
  }

  get isCompiling(): boolean {
    return this.instances.some(({ isCompiling }) => isCompiling);
  }

  get alive(): number {
    return (this.instance?.alive ?? 0) + (this.copies?.alive ?? 0);
  }

  get stepMilliseconds(): number | undefined {
    const [own, others] = [this.instance?.stepMilliseconds, this.copies ? this.copyMilliseconds : 0];
    return own === undefined || others === undefined ? undefined : own + others;
  }

  set visible(visible: boolean) {
    for (const instance of this.instances) instance.visible = visible;
  }

  update(effect: Effect): void {
    this.instance?.update(effect);
    this.copies?.update(effect);
    this.copyMilliseconds = undefined;
  }

  /** Brings `wait` up to date, where a new one is of this kind. Returns the wait that has just ended. */
  async noteWait(kind: Wait): Promise<Wait | undefined> {
    const { wait } = this;
    if (!wait && !this.isCompiling) return undefined;
    const end = performance.now() + (wait ? 0 : graceMilliseconds);
    while (this.isCompiling && performance.now() < end) await new Promise((resume) => setTimeout(resume));
    if (this.isCompiling) return void (this.wait ??= kind);
    // This works off the calls that were waiting.
    await Promise.all(this.instances.map((instance) => instance.whenReady()));
    this.wait = undefined;
    return wait;
  }

  show(picture: ImageBitmap, overdraw: OverdrawStats | undefined): void {
    this.overdraw = overdraw;
    const { canvas } = this;
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext('bitmaprenderer', { alpha: false })!.transferFromImageBitmap(picture);
  }

  release(): void {
    this.instance?.dispose();
    this.copies?.dispose();
    this.instance = this.copies = this.copyMilliseconds = this.wait = undefined;
  }
}
