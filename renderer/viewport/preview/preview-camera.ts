import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { EffectDocument } from '../../document/effect-document';
import type { FrameLoop } from './frame-loop';
import { selectedIndex } from './selected-index';

/** Where the preview looks, and how large its picture is. */
export class PreviewCamera {
  /** Of one side, in CSS pixels. */
  size = { width: 1, height: 1 };

  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
  ) {}

  frameEffect(): void {
    this.loop.request({ frame: 'effect' });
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
