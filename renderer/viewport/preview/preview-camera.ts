import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { EffectDocument } from '../../document/effect-document';
import { overviewAngle } from './copies';
import type { FrameLoop } from './frame-loop';
import { selectedIndex } from './selected-index';

/** Where the preview looks, and how large its picture is. */
export class PreviewCamera {
  /** Of one side, in CSS pixels. */
  size = { width: 1, height: 1 };
  private angleBefore: number | undefined;

  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
  ) {}

  frameEffect(): void {
    this.loop.request({ frame: 'effect' });
  }

  /** Rises to see many instances, and comes down again for one. */
  frameInstances(count: number): void {
    this.move((camera) => {
      const own = this.angleBefore ?? camera.beta;
      camera.beta = count > 1 ? Math.min(own, overviewAngle) : own;
      this.angleBefore = count > 1 ? own : undefined;
    });
    this.frameEffect();
  }

  frameSelection(): void {
    this.loop.request({ frame: selectedIndex(this.document) ?? 'effect' });
  }

  move(change: (camera: ArcRotateCamera) => void): void {
    if (this.loop.scene) change(this.loop.scene.camera);
    this.loop.request();
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.loop.request();
  }
}
