import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { clamp } from '../../ui/numbers';

/** The camera stands this many pixels in front of the origin, and sees as far behind it. */
const depthInPixels = 4000;
const [leastZoom, mostZoom] = [1 / 16, 16];

/** An orthographic view along +Z, in which a metre is a set number of pixels. The 3D view waits as it was left. */
export class PixelView {
  zoom = 1;
  /** The point in the middle of the view, in pixels from the origin, with Y up. */
  middle: readonly [x: number, y: number] = [0, 0];
  /** How many of the canvas's pixels make one of the page's. */
  density = 1;
  private pixelsPerMeter: number | undefined;
  private restore: (() => void) | undefined;

  constructor(private readonly camera: ArcRotateCamera) {}

  get isOn(): boolean {
    return this.pixelsPerMeter !== undefined;
  }

  /** Of the canvas's pixels for one of the view's. */
  get magnification(): number {
    return this.zoom * this.density;
  }

  /** With `undefined`, back to perspective. */
  show(pixelsPerMeter: number | undefined): void {
    const { camera } = this;
    if (pixelsPerMeter !== undefined && !this.isOn) {
      const { alpha, beta, radius, minZ, maxZ, mode } = camera;
      const target = camera.target.clone();
      this.restore = () => Object.assign(camera, { alpha, beta, radius, minZ, maxZ, mode }).target.copyFrom(target);
      this.reset();
    } else if (pixelsPerMeter === undefined && this.isOn) this.restore!();
    this.pixelsPerMeter = pixelsPerMeter;
    this.aim();
  }

  reset(): void {
    this.zoom = 1;
    this.middle = [0, 0];
  }

  /** The picture follows a pointer that moves by so many of the page's pixels. */
  pan(dx: number, dy: number): void {
    this.middle = [this.middle[0] - dx / this.zoom, this.middle[1] + dy / this.zoom];
  }

  zoomBy(factor: number): void {
    this.zoom = clamp(this.zoom * factor, leastZoom, mostZoom);
  }

  /** Call it before each frame, since the canvas may have another size. */
  aim(): void {
    const { camera, pixelsPerMeter, middle } = this;
    if (pixelsPerMeter === undefined) return;
    const engine = camera.getEngine();
    const [right, top] = [engine.getRenderWidth(true), engine.getRenderHeight(true)].map(
      (pixels) => pixels / (2 * this.magnification * pixelsPerMeter),
    );
    const radius = depthInPixels / pixelsPerMeter;
    Object.assign(camera, { mode: Camera.ORTHOGRAPHIC_CAMERA, alpha: -Math.PI / 2, beta: Math.PI / 2, radius });
    Object.assign(camera, { orthoLeft: -right, orthoRight: right, orthoBottom: -top, orthoTop: top });
    Object.assign(camera, { minZ: radius / depthInPixels, maxZ: 2 * radius });
    camera.target.set(middle[0] / pixelsPerMeter, middle[1] / pixelsPerMeter, 0);
  }
}
